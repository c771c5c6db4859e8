package io.fauxbric.checks.getinfo.hints;

import io.fauxbric.checks.getinfo.info.Address;
import io.fauxbric.checks.getinfo.info.Caps;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.Objects;

/** The caller's side of the contract. A call that breaks it proves nothing about a provider. */
public final class Legal {
    private static final long MR_MODELS = Fi.MR_BASIC | Fi.MR_SCALABLE;

    private Legal() {}

    public static boolean is(Query query) {
        if (query.hasFlag(Fi.SOURCE) && query.namedAddress().isEmpty()) {
            return false;
        }
        for (Field field : Field.ALL) {
            if (query.asked().isSet(field) && !isLegal(query.asked(), field, query.version())) {
                return false;
            }
        }
        return true;
    }

    /** Whether the contexts ask for no capability, and offer no mode, beyond the endpoint's. If not, it may be refused. */
    public static boolean contextsAgree(Info hints) {
        long caps = hints.get(Field.TX_CAPS) | hints.get(Field.RX_CAPS);
        long modes = hints.get(Field.TX_MODE) | hints.get(Field.RX_MODE);
        return (!hints.isSet(Field.CAPS) || (caps & ~hints.get(Field.CAPS)) == 0)
                && (modes & ~hints.get(Field.MODE)) == 0;
    }

    /** Every mode bit that a field can offer together. */
    public static long widestOffer(Field field, int version) {
        return field.symbols().mask(version) & (field == Field.MR_MODE ? ~MR_MODELS : -1);
    }

    /** Hints that ask for nothing and put up with everything. */
    public static Info tolerant(int version) {
        return Info.EMPTY.toBuilder()
                .set(Field.MODE, widestOffer(Field.MODE, version))
                .set(Field.MR_MODE, widestOffer(Field.MR_MODE, version))
                .build();
    }

    private static boolean isLegal(Info hints, Field field, int version) {
        long value = hints.get(field);
        if (!field.isIn(version) || !field.symbols().allows(value, version)) {
            return false;
        }
        return switch (field) {
            case CAPS, TX_CAPS, RX_CAPS -> Caps.completed(value) == value;
            case MR_MODE -> (value & MR_MODELS) == 0 || Long.bitCount(value) == 1;
            case SRC_ADDR, DEST_ADDR ->
                hasFormat(Objects.requireNonNull(hints.address(field)), hints.get(Field.ADDR_FORMAT));
            default -> true;
        };
    }

    private static boolean hasFormat(Address address, long format) {
        return format != 0
                && (Address.isSocketFormat(format)
                        ? Address.formatMeets(address.socketFormat(), format)
                        : address.socketFormat() == 0);
    }
}
