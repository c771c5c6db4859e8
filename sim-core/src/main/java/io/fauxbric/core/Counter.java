package io.fauxbric.core;

import java.util.Locale;

/** What a port counts. Each has the width that the specification gives it, and sticks at its maximum. */
public enum Counter {
    SYMBOL_ERROR(16),
    LINK_ERROR_RECOVERY(8),
    LINK_DOWNED(8),
    PORT_RCV_ERRORS(16),
    PORT_RCV_REMOTE_PHYSICAL_ERRORS(16),
    PORT_RCV_SWITCH_RELAY_ERRORS(16),
    PORT_XMIT_DISCARDS(16),
    PORT_XMIT_CONSTRAINT_ERRORS(8),
    PORT_RCV_CONSTRAINT_ERRORS(8),
    LOCAL_LINK_INTEGRITY_ERRORS(4),
    EXCESSIVE_BUFFER_OVERRUN_ERRORS(4),
    VL15_DROPPED(16),
    PORT_XMIT_WAIT(32),
    /** In words of four bytes, headers included. */
    PORT_XMIT_DATA(64),
    PORT_RCV_DATA(64),
    PORT_XMIT_PACKETS(64),
    PORT_RCV_PACKETS(64),
    UNICAST_XMIT_PACKETS(64),
    UNICAST_RCV_PACKETS(64),
    MULTICAST_XMIT_PACKETS(64),
    MULTICAST_RCV_PACKETS(64),

    // PortInfo's violation counters.
    PKEY_VIOLATIONS(16),
    QKEY_VIOLATIONS(16),

    // The transport's counters, with the names that mlx5 gives them in hw_counters.
    RX_WRITE_REQUESTS(32),
    RX_READ_REQUESTS(32),
    RX_ATOMIC_REQUESTS(32),
    OUT_OF_BUFFER(32),
    OUT_OF_SEQUENCE(32),
    DUPLICATE_REQUEST(32),
    RNR_NAK_RETRY_ERR(32),
    PACKET_SEQ_ERR(32),
    LOCAL_ACK_TIMEOUT_ERR(32),
    RESP_LOCAL_LENGTH_ERROR(32),
    RESP_CQE_ERROR(32),
    REQ_CQE_ERROR(32),
    REQ_REMOTE_INVALID_REQUEST(32),
    REQ_REMOTE_ACCESS_ERRORS(32),
    RESP_REMOTE_ACCESS_ERRORS(32),
    RESP_CQE_FLUSH_ERROR(32),
    REQ_CQE_FLUSH_ERROR(32),
    REQ_TRANSPORT_RETRIES_EXCEEDED(32),
    REQ_RNR_RETRIES_EXCEEDED(32);

    private final int bits;

    Counter(int bits) {
        this.bits = bits;
    }

    /** Its name in scenarios and events. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** The largest value. Without extended counters, none has more than 32 bits. */
    long maximum(boolean extended) {
        return bits == 64 && extended ? Long.MAX_VALUE : (1L << Math.min(bits, 32)) - 1;
    }
}
