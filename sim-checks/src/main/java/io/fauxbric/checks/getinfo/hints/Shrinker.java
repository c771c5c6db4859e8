package io.fauxbric.checks.getinfo.hints;

import io.fauxbric.checks.getinfo.info.Address;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;

/** Makes a failing call as small as it can be while it stays legal and still fails. */
public final class Shrinker {
    private final int newestVersion;
    private final Predicate<Query> fails;
    private final Set<Query> passed = new HashSet<>();
    private Query best;

    public Shrinker(Query failing, int newestVersion, Predicate<Query> fails) {
        this.best = failing;
        this.newestVersion = newestVersion;
        this.fails = fails;
    }

    /** With as few arguments and fields as will do. Takes few calls, for failures that are dear to repeat. */
    public Query fewestFields() {
        Query before;
        do {
            before = best;
            attempt(best.withTarget(null, null, 0));
            attempt(best.withTarget(best.node(), null, best.flags()));
            attempt(best.withTarget(null, best.service(), best.flags()));
            attempt(best.withTarget(best.node(), best.service(), best.flags() & ~Fi.NUMERICHOST));
            attempt(best.withHints(Info.EMPTY));
            best.asked()
                    .nullParts()
                    .forEach(part -> attempt(best.withHints(best.asked().withAllocated(part))));
            best.asked()
                    .fields()
                    .forEach(field -> attempt(best.withHints(best.asked().without(field))));
            attempt(best.withVersion(newestVersion));
        } while (!best.equals(before));
        return best;
    }

    /** As {@link #fewestFields}, and with as few bits and as low sizes as will do. */
    public Query smallest() {
        Query before;
        do {
            before = fewestFields();
            for (Field field : before.asked().fields()) {
                switch (field.kind()) {
                    case DEMANDS, OFFERS -> dropBits(field);
                    case SIZE -> lower(field);
                    case ADDRESS -> shorten(field);
                    default -> {}
                }
            }
        } while (!best.equals(before));
        return best;
    }

    private void dropBits(Field field) {
        for (long rest = best.asked().get(field); rest != 0; rest &= rest - 1) {
            attempt(field, best.asked().get(field) & ~Long.lowestOneBit(rest));
        }
    }

    private void shorten(Field field) {
        Address address = best.asked().address(field);
        if (address != null && address.length() > address.usualLength()) {
            attempt(best.withHints(best.asked().with(field, address.resized(address.usualLength(), 0))));
        }
    }

    private void lower(Field field) {
        if (attempt(field, 1)) {
            return;
        }
        long passing = 1;
        // A size is usually just past a limit already, so the first step is one down.
        long next = best.asked().get(field) - 1;
        while (Long.compareUnsigned(passing, next) < 0) {
            passing = attempt(field, next) ? passing : next;
            next = passing + ((best.asked().get(field) - passing) >>> 1);
        }
    }

    private boolean attempt(Field field, long value) {
        return attempt(best.withHints(best.asked().with(field, value)));
    }

    private boolean attempt(Query candidate) {
        if (candidate.equals(best) || passed.contains(candidate) || !Legal.is(candidate)) {
            return false;
        }
        if (!fails.test(candidate)) {
            passed.add(candidate);
            return false;
        }
        best = candidate;
        return true;
    }
}
