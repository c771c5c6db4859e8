package io.fauxbric.verbs;

import io.fauxbric.core.base.Mtu;

/** The numeric attributes of a queue pair, each with its bit of {@code enum ibv_qp_attr_mask} and its C encoding. */
public enum QpAttribute {
    STATE(0),
    CURRENT_STATE(1),
    SQD_NOTIFY(2),
    ACCESS_FLAGS(3),
    PKEY_INDEX(4),
    PORT(5),
    QKEY(6),
    /** 1 for 256 bytes, up to 5 for 4096. */
    PATH_MTU(8),
    /** The wait for an acknowledgement is 4.096 µs times 2 to this power; 0 waits for ever. */
    TIMEOUT(9),
    RETRY_COUNT(10),
    /** 7 retries for ever. */
    RNR_RETRY(11),
    RQ_PSN(12),
    MAX_RD_ATOMIC(13),
    ALT_PKEY_INDEX(14),
    ALT_PORT(14),
    ALT_TIMEOUT(14),
    MIN_RNR_TIMER(15),
    SQ_PSN(16),
    MAX_DEST_RD_ATOMIC(17),
    /** 0 migrated, 1 rearm, 2 armed. */
    PATH_MIGRATION_STATE(18),
    DEST_QP(20);

    /** The mask's bits that are no single number. */
    public static final int ADDRESS_BIT = 1 << 7;

    public static final int ALT_PATH_BIT = 1 << 14;

    private final int bit;

    QpAttribute(int shift) {
        this.bit = 1 << shift;
    }

    public int bit() {
        return bit;
    }

    public static int mtuCode(int bytes) {
        return Mtu.code(bytes);
    }

    public static int mtuBytes(int code) {
        return Mtu.bytes(code);
    }
}
