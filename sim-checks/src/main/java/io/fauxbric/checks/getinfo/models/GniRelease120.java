package io.fauxbric.checks.getinfo.models;

import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.List;

/** {@code gnix_getinfo} in libfabric 1.2.0. */
final class GniRelease120 {
    /** Fault: two operation flags are listed as capabilities. */
    private static final long CAPS = Gni.PRIMARY_CAPS | Fi.SOURCE | Fi.FENCE | Fi.INJECT | Fi.TRANSMIT_COMPLETE;

    private GniRelease120() {}

    static Answer answer(Query query) {
        Info hints = query.asked();
        if (!Gni.bothAccept(hints)
                || !Gni.isUnsetOr(hints, Field.EP_TYPE, Fi.EP_RDM)
                || (hints.get(Field.CAPS) & ~CAPS) != 0) {
            return Answer.NO_DATA;
        }
        // Faults: hints that leave the capabilities open get none, and mr_mode is never filled in.
        Info.Builder entry = Gni.entry(hints, query.hints() == null ? CAPS : hints.get(Field.CAPS));
        if (hints.isSet(Field.CONTROL_PROGRESS)) {
            entry.copy(Field.CONTROL_PROGRESS, hints);
        }
        if (hints.isSet(Field.DATA_PROGRESS)) {
            // Fault: taken from the wrong hint.
            entry.set(Field.DATA_PROGRESS, hints.get(Field.CONTROL_PROGRESS));
        }
        return Gni.answer(query, entry, List.of(Fi.EP_RDM));
    }
}
