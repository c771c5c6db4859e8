package io.fauxbric.testkit.jqwik;

import io.fauxbric.checks.getinfo.hints.Generator;
import io.fauxbric.checks.getinfo.hints.Legal;
import io.fauxbric.checks.getinfo.hints.Palette;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** Legal {@code fi_info} hints. They shrink toward {@link Info#EMPTY}, a field at a time. */
public final class Hints {
    private static final int MOST_FIELDS = 6;

    private Hints() {}

    /** For an API version, from its constants and some round sizes. */
    public static Arbitrary<Info> forVersion(int version) {
        return of(new Palette(version, List.of(), List.of()), version);
    }

    /** Also with the subject's own names and addresses, and sizes at and just past its limits. */
    public static Arbitrary<Info> near(GetInfo subject) {
        List<Info> seen = Generator.survey(subject.version()).stream()
                .flatMap(query -> subject.call(query).entries().stream())
                .toList();
        return of(new Palette(subject.version(), seen, subject.nodes()), subject.version());
    }

    private static Arbitrary<Info> of(Palette palette, int version) {
        // Most providers need some mode, so hints that offer none match little.
        Arbitrary<Info> starts = Arbitraries.of(Info.EMPTY, Legal.tolerant(version));
        Arbitrary<List<Info>> values = Arbitraries.of(palette.fields())
                .flatMap(field -> Arbitraries.of(palette.values(field)))
                .list()
                .ofMaxSize(MOST_FIELDS);
        return Combinators.combine(starts, values).as((start, chosen) -> {
            Query query = Query.of(version, start);
            for (Info value : chosen) {
                query = Palette.add(query, value);
            }
            return query.asked();
        });
    }
}
