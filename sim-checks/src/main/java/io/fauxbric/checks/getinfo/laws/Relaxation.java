package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.bridge.server.Call;
import io.fauxbric.checks.getinfo.hints.Legal;
import io.fauxbric.checks.getinfo.hints.Palette;
import io.fauxbric.checks.getinfo.info.Caps;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.info.Symbols;
import java.util.List;
import java.util.Optional;

/** One hint is made less demanding, and every endpoint that was found must still be. */
record Relaxation(Field field, Step step) implements Relation {
    enum Step {
        CLEAR,
        HALVE,
        DROP_LOWEST_BIT,
        DROP_HIGHEST_BIT,
        OFFER_ALL
    }

    static void addAll(Field field, int turn, List<Relation> relations) {
        // An address does not only filter: it chooses the interface, and with it the names.
        if (field.kind() != Field.Kind.ADDRESS) {
            relations.add(new Relaxation(field, Step.CLEAR));
        }
        switch (field.kind()) {
            case SIZE -> relations.add(new Relaxation(field, Step.HALVE));
            case DEMANDS ->
                relations.add(new Relaxation(field, turn % 2 == 0 ? Step.DROP_LOWEST_BIT : Step.DROP_HIGHEST_BIT));
            case OFFERS -> relations.add(new Relaxation(field, Step.OFFER_ALL));
            default -> {}
        }
    }

    @Override
    public Optional<Query> next(Call first) {
        Query query = first.query();
        Info hints = query.asked();
        if (!hints.isSet(field) || !Legal.contextsAgree(hints)) {
            return Optional.empty();
        }
        long value = hints.get(field);
        // Fewer modifiers can ask for more, and half of FI_SHARED_CONTEXT is not less.
        long droppable = value
                & ~(field.symbols() == Symbols.CAPS || field == Field.TX_CAPS || field == Field.RX_CAPS
                        ? Caps.MODIFIERS
                        : 0);
        long relaxed = switch (step) {
            case CLEAR -> 0;
            case HALVE -> value == Fi.SHARED_CONTEXT ? value : value >>> 1;
            case DROP_LOWEST_BIT -> value & ~Long.lowestOneBit(droppable);
            case DROP_HIGHEST_BIT -> value & ~Long.highestOneBit(droppable);
            case OFFER_ALL -> value | Legal.widestOffer(field, query.version());
        };
        if (step == Step.CLEAR ? !zeroIsWeaker(query.version()) : relaxed == value || relaxed == 0) {
            return Optional.empty();
        }
        Query next = query.withHints(step == Step.CLEAR ? hints.without(field) : hints.with(field, relaxed));
        return Optional.of(next).filter(each -> Legal.is(each) && Legal.contextsAgree(each.asked()));
    }

    /** No modes is the strictest offer, but a context's mode of 0 takes the endpoint's. */
    private boolean zeroIsWeaker(int version) {
        return switch (field) {
            case MODE, DOMAIN_MODE -> false;
            case MR_MODE -> !Fi.hasMrModeBits(version);
            default -> true;
        };
    }

    @Override
    public void judge(Call first, Call second, GetInfo subject, Verdict verdict) {
        Law law = step == Step.CLEAR ? Law.WILDCARDS : Law.MONOTONICITY;
        for (Info entry : first.answer().entries()) {
            if (verdict.breaks(law, Identity.isIn(entry, second.answer()))) {
                verdict.blame(
                        entry,
                        law,
                        field.toString(),
                        () -> new Evidence(
                                Identity.show(entry) + " is lost when " + field + " becomes "
                                        + second.query().asked().show(field),
                                Identity.present(first.query(), entry),
                                Identity.absent(second.query(), entry)));
            } else if (step == Step.CLEAR
                    && field.kind() == Field.Kind.SIZE
                    && isAbsurd(first.query().asked().get(field))) {
                judgeHonesty(first, second, entry, verdict);
            }
        }
    }

    /** A provider that shows so large a size unasked has no limit. */
    private void judgeHonesty(Call first, Call second, Info entry, Verdict verdict) {
        boolean repeated = entry.agreesWith(first.query().asked(), field);
        boolean unlimited = Identity.twins(entry, second.answer())
                .anyMatch(twin -> Long.compareUnsigned(twin.get(field), entry.get(field)) >= 0);
        if (verdict.breaks(Law.HONEST_SIZES, !repeated || unlimited)) {
            Info plain = Identity.twins(entry, second.answer()).findFirst().orElseThrow();
            List<Field> shown = List.of(Field.PROV_NAME, field);
            verdict.blame(
                    entry,
                    Law.HONEST_SIZES,
                    field.toString(),
                    () -> new Evidence(
                            field + " repeats the hint of " + entry.show(field) + ", and is " + plain.show(field)
                                    + " without it",
                            Sighting.entry(first.query(), entry, shown),
                            Sighting.entry(second.query(), plain, shown)));
        }
    }

    private static boolean isAbsurd(long size) {
        return size >= Palette.ABSURD;
    }
}
