package io.fauxbric.checks.getinfo.models;

import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Matching for the GNI device that keeps every law, which shows that they can all be kept at once. */
final class CorrectedGni {
    private static final long MR_NEEDS = Fi.MR_VIRT_ADDR | Fi.MR_ALLOCATED | Fi.MR_PROV_KEY;
    private static final Info DEVICE = Gni.DEVICE.toBuilder()
            .set(Field.CAPS, GniJune2016.CAPS)
            .set(Field.TX_OP_FLAGS, Gni.OP_FLAGS)
            .set(Field.RX_OP_FLAGS, Gni.OP_FLAGS)
            .set(Field.CQ_DATA_SIZE, GniJune2016.CQ_DATA_BYTES)
            .set(Field.RESOURCE_MGMT, Fi.RM_ENABLED)
            .set(Field.AV_TYPE, Fi.AV_TABLE)
            .set(Field.MEM_TAG_FORMAT, 0xaaaaaaaaaaaaaaaaL)
            // Takes any size, as a provider that allocates on demand may.
            .set(Field.MR_CNT, -1)
            .build();

    private CorrectedGni() {}

    static Answer answer(Query query) {
        Info hints = query.asked();
        long caps = caps(hints.get(Field.CAPS));
        Info.Builder entry = DEVICE.toBuilder()
                .set(Field.CAPS, caps)
                .set(Field.TX_CAPS, caps)
                .set(Field.RX_CAPS, caps);
        Info offer = entry.build();
        for (Field field : hints.fields()) {
            if (!accepts(query, field, offer)) {
                return Answer.NO_DATA;
            }
        }
        boolean basic = !Fi.hasMrModeBits(query.version()) || hints.get(Field.MR_MODE) == Fi.MR_BASIC;
        entry.set(Field.MR_MODE, basic ? Fi.MR_BASIC : MR_NEEDS)
                .copy(Field.TX_OP_FLAGS, hints)
                .copy(Field.RX_OP_FLAGS, hints)
                .copy(Field.SRC_ADDR, hints)
                .copy(Field.DEST_ADDR, hints);
        for (Field free : List.of(Field.AV_TYPE, Field.MEM_TAG_FORMAT)) {
            if (hints.isSet(free)) {
                entry.copy(free, hints);
            }
        }
        query.namedAddress().ifPresent(named -> entry.set(named, Gni.resolve(query)));
        return Answer.of(GniJune2016.types(hints).stream()
                .map(type -> entry.set(Field.EP_TYPE, type).build())
                .toList());
    }

    private static long caps(long asked) {
        return asked == 0 ? GniJune2016.CAPS : (asked & GniJune2016.CAPS) | GniJune2016.FREE_CAPS;
    }

    private static boolean accepts(Query query, Field field, Info offer) {
        Info hints = query.asked();
        long asked = hints.get(field);
        return switch (field) {
            case MR_MODE -> asked == Fi.MR_BASIC || (asked & MR_NEEDS) == MR_NEEDS;
            case PROV_NAME, EP_TYPE, AV_TYPE, MEM_TAG_FORMAT -> true;
            // It has the strongest of each of these models.
            case THREADING, CONTROL_PROGRESS, DATA_PROGRESS, RESOURCE_MGMT -> true;
            default ->
                switch (field.kind()) {
                    case DEMANDS -> (asked & ~offer.get(field)) == 0;
                    case SIZE -> Gni.fits(hints, field, offer);
                    case CHOICE, TEXT -> hints.agreesWith(offer, field);
                    case ADDRESS ->
                        query.namedAddress().equals(Optional.of(field))
                                || Objects.requireNonNull(hints.address(field)).length() == Gni.NAME_BYTES;
                    case OFFERS, OUTPUT -> true;
                };
        };
    }
}
