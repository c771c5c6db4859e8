package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.bridge.server.Call;
import io.fauxbric.checks.getinfo.info.CText;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.info.Symbols;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/** Null hints show every provider, and every mode that each has a use for. */
record NullHints() implements Relation {
    @Override
    public Optional<Query> next(Call first) {
        boolean applies = first.query().hasFlag(Fi.PROV_ATTR_ONLY)
                || first.query().asked().isSet(Field.MODE);
        return applies ? Optional.of(Query.of(first.query().version(), null)) : Optional.empty();
    }

    @Override
    public void judge(Call first, Call second, GetInfo subject, Verdict verdict) {
        if (first.query().hasFlag(Fi.PROV_ATTR_ONLY)) {
            judgeProviders(first, second, verdict);
        } else {
            judgeModes(first, second, verdict);
        }
    }

    private static void judgeModes(Call first, Call all, Verdict verdict) {
        Map<String, Long> wanted = new HashMap<>();
        all.answer()
                .entries()
                .forEach(entry -> wanted.merge(
                        name(entry),
                        entry.get(Field.MODE) | entry.get(Field.TX_MODE) | entry.get(Field.RX_MODE),
                        (a, b) -> a | b));
        for (Info entry : first.answer().entries()) {
            // FI_LOCAL_MR is the old spelling of FI_MR_LOCAL, and stands in for it where the hints do.
            long unused = entry.get(Field.MODE) & ~wanted.getOrDefault(name(entry), -1L) & ~Fi.LOCAL_MR;
            if (verdict.breaks(Law.MODE, unused == 0)) {
                verdict.blame(entry, Law.MODE, "mode/unused", () -> {
                    String condition =
                            CText.holds(Field.PROV_NAME, entry) + " && (r->mode & " + CText.number(unused) + ")";
                    return new Evidence(
                            "mode keeps " + Symbols.MODES.format(unused)
                                    + ", which the provider does not show for null hints",
                            new Sighting(first.query(), Sighting.Kind.SOME_ENTRY, condition),
                            new Sighting(all.query(), Sighting.Kind.NO_ENTRY, condition));
                });
            }
        }
    }

    private static void judgeProviders(Call listing, Call all, Verdict verdict) {
        List<String> listed =
                listing.answer().entries().stream().map(NullHints::name).toList();
        Set<String> expected = new TreeSet<>(listed);
        all.answer().entries().forEach(entry -> expected.addAll(Identity.layers(entry)));
        for (String provider : expected) {
            int count = Collections.frequency(listed, provider);
            if (verdict.breaks(Law.PROVIDER_QUERY, count == 1 && !provider.isEmpty())) {
                Info named = provider.isEmpty() ? Info.EMPTY : Info.EMPTY.with(Field.PROV_NAME, provider);
                verdict.blame(
                        named,
                        Law.PROVIDER_QUERY,
                        Field.PROV_NAME.toString(),
                        () -> new Evidence(
                                "the list has " + count + " entries named " + named.show(Field.PROV_NAME),
                                new Sighting(
                                        listing.query(),
                                        count == 0 ? Sighting.Kind.NO_ENTRY : Sighting.Kind.SOME_ENTRY,
                                        CText.holds(Field.PROV_NAME, named) + (count > 1 ? " && ++seen > 1" : ""))));
            }
        }
    }

    private static String name(Info entry) {
        return Objects.requireNonNullElse(entry.text(Field.PROV_NAME), "").toLowerCase(Locale.ROOT);
    }
}
