package io.fauxbric.verbs.device;

import static io.fauxbric.verbs.QpAttribute.ACCESS_FLAGS;
import static io.fauxbric.verbs.QpAttribute.ADDRESS_BIT;
import static io.fauxbric.verbs.QpAttribute.ALT_PATH_BIT;
import static io.fauxbric.verbs.QpAttribute.ALT_PORT;
import static io.fauxbric.verbs.QpAttribute.CURRENT_STATE;
import static io.fauxbric.verbs.QpAttribute.DEST_QP;
import static io.fauxbric.verbs.QpAttribute.MAX_DEST_RD_ATOMIC;
import static io.fauxbric.verbs.QpAttribute.MAX_RD_ATOMIC;
import static io.fauxbric.verbs.QpAttribute.MIN_RNR_TIMER;
import static io.fauxbric.verbs.QpAttribute.PATH_MIGRATION_STATE;
import static io.fauxbric.verbs.QpAttribute.PATH_MTU;
import static io.fauxbric.verbs.QpAttribute.PKEY_INDEX;
import static io.fauxbric.verbs.QpAttribute.PORT;
import static io.fauxbric.verbs.QpAttribute.QKEY;
import static io.fauxbric.verbs.QpAttribute.RETRY_COUNT;
import static io.fauxbric.verbs.QpAttribute.RNR_RETRY;
import static io.fauxbric.verbs.QpAttribute.RQ_PSN;
import static io.fauxbric.verbs.QpAttribute.SQD_NOTIFY;
import static io.fauxbric.verbs.QpAttribute.SQ_PSN;
import static io.fauxbric.verbs.QpAttribute.STATE;
import static io.fauxbric.verbs.QpAttribute.TIMEOUT;
import static io.fauxbric.verbs.QpAttribute.mtuCode;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which changes to a queue pair are legal: the state table of Linux's {@code ib_modify_qp_is_ok}, and each value's range. */
final class QpRules {
    private static final int MAX_24_BITS = 0xff_ffff;

    private record Masks(int required, int optional) {}

    private QpRules() {}

    static void checkTransition(QpType type, QpState from, QpState to, int mask) {
        Masks masks = masks(type, from, to);
        if (masks == null) {
            throw Errno.EINVAL.because("a QP cannot go from " + from + " to " + to);
        }
        int missing = masks.required & ~mask;
        int extra = mask & ~(masks.required | masks.optional | STATE.bit());
        if (missing != 0 || extra != 0) {
            throw Errno.EINVAL.because(type + " from " + from + " to " + to
                    + (missing != 0 ? " needs " + names(missing) : " does not take " + names(extra)));
        }
    }

    private static @Nullable Masks masks(QpType type, QpState from, QpState to) {
        boolean datagram = type == QpType.UD;
        boolean reliable = type == QpType.RC;
        int rights = datagram ? QKEY.bit() : ACCESS_FLAGS.bit();
        int initial = bits(PKEY_INDEX, PORT) | rights;
        int alternate = datagram ? 0 : ALT_PATH_BIT;
        int migration = datagram ? 0 : ALT_PATH_BIT | PATH_MIGRATION_STATE.bit();
        int responder = reliable ? bits(MAX_DEST_RD_ATOMIC, MIN_RNR_TIMER) : 0;
        int requester = reliable ? bits(TIMEOUT, RETRY_COUNT, RNR_RETRY, MAX_RD_ATOMIC) : 0;
        int running = CURRENT_STATE.bit() | rights | migration | (reliable ? MIN_RNR_TIMER.bit() : 0);
        return switch (to) {
            case RESET -> new Masks(0, 0);
            case ERROR -> from == QpState.RESET ? null : new Masks(0, 0);
            case INIT ->
                from == QpState.RESET ? new Masks(initial, 0) : from == QpState.INIT ? new Masks(0, initial) : null;
            case RTR ->
                from != QpState.INIT
                        ? null
                        : new Masks(
                                datagram ? 0 : ADDRESS_BIT | bits(PATH_MTU, DEST_QP, RQ_PSN) | responder,
                                PKEY_INDEX.bit() | rights | alternate);
            case RTS ->
                switch (from) {
                    case RTR -> new Masks(SQ_PSN.bit() | requester, running);
                    case RTS, SQD -> new Masks(0, running);
                    case SQE -> new Masks(0, CURRENT_STATE.bit() | rights);
                    case RESET, INIT, ERROR -> null;
                };
            case SQD ->
                from == QpState.RTS
                        ? new Masks(0, SQD_NOTIFY.bit())
                        : from != QpState.SQD
                                ? null
                                : new Masks(
                                        0,
                                        PKEY_INDEX.bit()
                                                | rights
                                                | migration
                                                | responder
                                                | requester
                                                | (datagram ? 0 : ADDRESS_BIT)
                                                | (reliable ? PORT.bit() : 0));
            case SQE -> null;
        };
    }

    /** Checks the values in {@code changes}, and returns them cut to the width of their fields as hardware cuts them. */
    static QpAttributes checkValues(Hca hca, QpAttributes current, QpAttributes changes) {
        if (changes.has(PORT) || changes.has(PKEY_INDEX)) {
            AdapterPort port = hca.port(changes.has(PORT) ? changes.get(PORT) : current.get(PORT));
            if (changes.has(PKEY_INDEX) && !hca.iwarp) {
                SimContext.slot("P_Key", changes.get(PKEY_INDEX), port.pkeyTableLength());
            }
        }
        if (changes.hasAddress() && changes.address().port() != (changes.has(PORT) ? changes : current).get(PORT)) {
            throw Errno.EINVAL.because("the address is on another port than the QP");
        }
        if (changes.hasAlternate()
                && (!hca.has(DeviceFeature.AUTO_PATH_MIG) || changes.alternate().port() != changes.get(ALT_PORT))) {
            throw Errno.EINVAL.because(
                    "the adapter has no path migration, or the alternate address is on another port than the alternate port");
        }
        inRange(changes, PATH_MTU, 1, mtuCode(hca.get(Attributes.MAX_MTU)));
        inRange(changes, DEST_QP, 0, MAX_24_BITS);
        inRange(changes, TIMEOUT, 0, 31);
        inRange(changes, CURRENT_STATE, QpState.RTR.code(), QpState.SQE.code());
        inRange(changes, PATH_MIGRATION_STATE, 0, 2);
        inRange(changes, MAX_RD_ATOMIC, 0, hca.get(Attributes.MAX_QP_INIT_RD_ATOM));
        inRange(changes, MAX_DEST_RD_ATOMIC, 0, hca.get(Attributes.MAX_QP_RD_ATOM));
        QpAttributes cut = cut(cut(changes, RQ_PSN, MAX_24_BITS), SQ_PSN, MAX_24_BITS);
        return cut(cut(cut(cut, RETRY_COUNT, 7), RNR_RETRY, 7), MIN_RNR_TIMER, 31);
    }

    private static void inRange(QpAttributes changes, QpAttribute attribute, int least, int most) {
        if (changes.has(attribute) && (changes.get(attribute) < least || changes.get(attribute) > most)) {
            throw Errno.EINVAL.because(attribute + " is " + least + " to " + most + ", not " + changes.get(attribute));
        }
    }

    private static QpAttributes cut(QpAttributes changes, QpAttribute attribute, int mask) {
        return changes.has(attribute) && (changes.get(attribute) & ~mask) != 0
                ? changes.with(attribute, changes.get(attribute) & mask)
                : changes;
    }

    private static int bits(QpAttribute... attributes) {
        int mask = 0;
        for (QpAttribute attribute : attributes) {
            mask |= attribute.bit();
        }
        return mask;
    }

    private static String names(int mask) {
        return Stream.concat(
                        Arrays.stream(QpAttribute.values())
                                .filter(attribute -> (mask & attribute.bit()) != 0)
                                .map(Enum::name),
                        (mask & ADDRESS_BIT) != 0 ? Stream.of("an address") : Stream.empty())
                .collect(Collectors.joining(", "));
    }
}
