package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.bridge.server.Call;
import io.fauxbric.checks.getinfo.hints.Legal;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The entry that describes the same endpoint as {@code like} is given back as the hints. */
record Feedback(Info like) implements Relation {
    /** Capabilities come late, since they decide which of the other hints are looked at. */
    private static final List<Field.Kind> KINDS = List.of(
            Field.Kind.OFFERS,
            Field.Kind.OUTPUT,
            Field.Kind.SIZE,
            Field.Kind.ADDRESS,
            Field.Kind.CHOICE,
            Field.Kind.TEXT,
            Field.Kind.DEMANDS);

    /** The order in which the entry is relaxed to find the field at fault. */
    private static final List<Field> SUSPECTS = Field.ALL.stream()
            .sorted(Comparator.comparingInt(field -> KINDS.indexOf(field.kind())))
            .toList();

    @Override
    public Optional<Query> next(Call first) {
        List<Info> entries = first.answer().entries();
        // An entry that repeats an inconsistent hint proves nothing. Twins can differ, so the very one comes first.
        return Stream.concat(entries.stream().filter(like::equals), Identity.twins(like, first.answer()))
                .findFirst()
                .filter(_ -> Legal.contextsAgree(first.query().asked()))
                .map(entry -> Query.of(first.query().version(), entry));
    }

    @Override
    public void judge(Call first, Call second, GetInfo subject, Verdict verdict) {
        Info entry = second.query().asked();
        if (!verdict.breaks(Law.FEEDBACK, Identity.isIn(entry, second.answer()))) {
            return;
        }
        int lost = 0;
        int found = SUSPECTS.size() + 1;
        while (found - lost > 1) {
            int middle = (lost + found) / 2;
            if (Identity.isIn(entry, subject.call(relaxed(second.query(), middle)))) {
                found = middle;
            } else {
                lost = middle;
            }
        }
        Optional<Field> culprit = found > SUSPECTS.size() ? Optional.empty() : Optional.of(SUSPECTS.get(found - 1));
        verdict.blame(
                entry,
                Law.FEEDBACK,
                culprit.map(Field::toString).orElse("entry"),
                () -> new Evidence(
                        Identity.show(entry) + " is not found with itself as the hints"
                                + culprit.map(field -> ", because of " + field + " = " + entry.show(field))
                                        .orElse(""),
                        Sighting.entry(
                                first.query(),
                                entry,
                                Stream.concat(Identity.FIELDS.stream(), culprit.stream())
                                        .distinct()
                                        .toList()),
                        Identity.absent(second.query(), entry)));
    }

    private static Query relaxed(Query query, int fields) {
        Info.Builder hints = query.asked().toBuilder();
        for (Field field : SUSPECTS.subList(0, fields)) {
            if (field.kind() != Field.Kind.OFFERS) {
                hints.copy(field, Info.EMPTY);
            } else if (field == Field.MR_MODE) {
                hints.set(field, Legal.widestOffer(field, query.version()));
            } else {
                hints.set(field, query.asked().get(field) | Legal.widestOffer(field, query.version()));
            }
        }
        return query.withHints(hints.build());
    }
}
