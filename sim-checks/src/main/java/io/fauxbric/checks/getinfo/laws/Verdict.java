package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** Which laws some calls have put to the test, and which they have broken. */
public final class Verdict {
    private final String subject;
    private final Set<Law> exercised = EnumSet.noneOf(Law.class);

    /** Most violations have been seen before, so the evidence is written only on demand. */
    private final Map<Key, Supplier<Evidence>> violations = new LinkedHashMap<>();

    public Verdict(GetInfo subject) {
        this.subject = subject.provider().orElse("all");
    }

    public Set<Law> exercised() {
        return Collections.unmodifiableSet(exercised);
    }

    public Map<Key, Supplier<Evidence>> violations() {
        return Collections.unmodifiableMap(violations);
    }

    /** Notes that the law applied, and tells whether it was broken. */
    boolean breaks(Law law, boolean holds) {
        exercised.add(law);
        return !holds;
    }

    /** Blames the whole call. */
    void blame(Law law, String field, Supplier<Evidence> evidence) {
        violations.putIfAbsent(new Key(subject, law, field), evidence);
    }

    /** Blames the provider of an entry. */
    void blame(Info entry, Law law, String field, Supplier<Evidence> evidence) {
        String provider = entry.text(Field.PROV_NAME);
        boolean oneWord =
                provider != null && !provider.isEmpty() && provider.chars().allMatch(c -> c > ' ' && c != '#');
        violations.putIfAbsent(new Key(oneWord ? Objects.requireNonNull(provider) : subject, law, field), evidence);
    }
}
