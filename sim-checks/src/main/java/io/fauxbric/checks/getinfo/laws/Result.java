package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One entry under judgement, with the call that returned it. */
record Result(Query query, Info entry, Verdict verdict) {
    long asked(Field field) {
        return query.asked().get(field);
    }

    long given(Field field) {
        return entry.get(field);
    }

    /** The law holds the entry's field against the hint. */
    void expect(Law law, Field field, boolean holds) {
        if (verdict.breaks(law, holds)) {
            blame(
                    law,
                    field.toString(),
                    List.of(field),
                    () -> "asked for " + field + " = " + query.asked().show(field) + ", got " + entry.show(field));
        }
    }

    /** The law forbids the entry's field the bits in {@code wrong}. */
    void expectNone(Law law, Field field, String label, long wrong, String why) {
        if (verdict.breaks(law, wrong == 0)) {
            List<Field> shown = law == Law.CONTEXT_CAPS ? List.of(field, Field.CAPS) : List.of(field);
            blame(law, label, shown, () -> field + " has " + field.symbols().format(wrong) + ", " + why);
        }
    }

    /** The law holds the entry's field to a rule of its own. */
    void expectThat(Law law, Field field, boolean holds, String rule) {
        if (verdict.breaks(law, holds)) {
            blame(law, field.toString(), List.of(field), () -> field + " is " + entry.show(field) + ", " + rule);
        }
    }

    private void blame(Law law, String label, List<Field> shown, Supplier<String> detail) {
        verdict.blame(
                entry,
                law,
                label,
                () -> new Evidence(
                        detail.get(),
                        Sighting.entry(
                                query,
                                entry,
                                Stream.concat(Stream.of(Field.PROV_NAME), shown.stream())
                                        .distinct()
                                        .toList())));
    }
}
