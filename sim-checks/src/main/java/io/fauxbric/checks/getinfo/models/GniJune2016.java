package io.fauxbric.checks.getinfo.models;

import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Part;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.List;
import java.util.stream.Stream;

/** {@code gnix_getinfo} at commit 2e6322f44. */
final class GniJune2016 {
    static final long FREE_CAPS = Fi.MULTI_RECV | Fi.TRIGGER | Fi.FENCE;
    static final long CAPS = Gni.PRIMARY_CAPS | FREE_CAPS | Fi.SOURCE | Fi.RMA_EVENT;
    static final long CQ_DATA_BYTES = 8;

    private GniJune2016() {}

    /** The endpoint types that answer these hints. */
    static List<Long> types(Info hints) {
        return Stream.of(Fi.EP_RDM, Fi.EP_DGRAM)
                .filter(type -> Gni.isUnsetOr(hints, Field.EP_TYPE, type))
                .toList();
    }

    static Answer answer(Query query) {
        Info hints = query.asked();
        List<Long> types = types(hints);
        String domain = hints.text(Field.DOMAIN_NAME);
        if (!Gni.bothAccept(hints)
                || types.isEmpty()
                || (hints.get(Field.CAPS) & ~CAPS) != 0
                || (domain != null && !domain.equals(Gni.DEVICE.text(Field.DOMAIN_NAME)))
                || Long.compareUnsigned(hints.get(Field.CQ_DATA_SIZE), CQ_DATA_BYTES) > 0) {
            return Answer.NO_DATA;
        }
        long caps = hints.isSet(Field.CAPS) ? hints.get(Field.CAPS) | FREE_CAPS : CAPS;
        // Fault: null hints get no capabilities.
        Info.Builder entry = Gni.entry(hints, query.hints() == null ? 0 : caps)
                .set(Field.CQ_DATA_SIZE, CQ_DATA_BYTES)
                .set(Field.RESOURCE_MGMT, Fi.RM_ENABLED);
        // Fault: FI_MR_UNSPEC in the hints replaces the real model.
        boolean hasDomain = query.hints() != null && !hints.nullParts().contains(Part.DOMAIN_ATTR);
        entry.set(Field.MR_MODE, hasDomain ? hints.get(Field.MR_MODE) : Fi.MR_BASIC);
        for (Field progress : List.of(Field.CONTROL_PROGRESS, Field.DATA_PROGRESS)) {
            if (hints.isSet(progress)) {
                entry.copy(progress, hints);
            }
        }
        if (hints.get(Field.THREADING) == Fi.THREAD_COMPLETION) {
            entry.copy(Field.THREADING, hints);
        }
        return Gni.answer(query, entry, types);
    }
}
