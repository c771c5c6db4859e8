package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.bridge.server.Call;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.Optional;

/** The node and the service take the place of one address in the hints, so leaving it out changes nothing. */
record IgnoredAddress() implements Relation {
    @Override
    public Optional<Query> next(Call first) {
        Info hints = first.query().asked();
        return first.query()
                .namedAddress()
                .filter(hints::isSet)
                .map(field -> first.query().withHints(hints.without(field)));
    }

    @Override
    public void judge(Call first, Call second, GetInfo subject, Verdict verdict) {
        Field field = first.query().namedAddress().orElseThrow();
        compare(first, second, field, "only with", verdict);
        compare(second, first, field, "only without", verdict);
    }

    private static void compare(Call one, Call other, Field field, String when, Verdict verdict) {
        for (Info entry : one.answer().entries()) {
            if (verdict.breaks(Law.ADDRESSES, Identity.isIn(entry, other.answer()))) {
                verdict.blame(
                        entry,
                        Law.ADDRESSES,
                        field + "/not-ignored",
                        () -> new Evidence(
                                Identity.show(entry) + " is found " + when + " the hints' " + field
                                        + ", which should be ignored",
                                Identity.present(one.query(), entry),
                                Identity.absent(other.query(), entry)));
            }
        }
    }
}
