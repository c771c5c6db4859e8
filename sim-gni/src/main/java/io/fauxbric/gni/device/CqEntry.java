package io.fauxbric.gni.device;

import io.fauxbric.gni.Codes;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.ReturnCode;

/** The bits of a {@code gni_cq_entry_t}. They are ours to choose, and libugni's accessors agree with them. */
public final class CqEntry {
    static final long OVERRUN = Long.MIN_VALUE;
    static final int TRANSACTIONS = 1 << 24;

    private static final int TRANSACTION_SHIFT = 32;
    private static final int TYPE_SHIFT = 56;
    private static final int STATUS_SHIFT = 58;
    private static final long CQ_WRITE_BITS = (1L << 48) - 1;

    private CqEntry() {}

    static long of(CqEvent.Type type, int id, int transaction, Status status) {
        return Integer.toUnsignedLong(id)
                | (long) transaction << TRANSACTION_SHIFT
                | (long) Codes.of(type) << TYPE_SHIFT
                | (long) Codes.of(status) << STATUS_SHIFT;
    }

    static long written(long value) {
        return value & CQ_WRITE_BITS;
    }

    static int transaction(long entry) {
        return (int) (entry >>> TRANSACTION_SHIFT) & (TRANSACTIONS - 1);
    }

    public static Status status(long entry) {
        return Codes.constant(Status.class, entry >>> STATUS_SHIFT & 0x1f);
    }

    public static CqEvent decode(long entry) {
        Status status = status(entry);
        ReturnCode code = (entry & OVERRUN) != 0
                ? ReturnCode.ERROR_RESOURCE
                : status == Status.OK ? ReturnCode.SUCCESS : ReturnCode.TRANSACTION_ERROR;
        return new CqEvent(
                entry,
                code,
                Codes.constant(CqEvent.Type.class, entry >>> TYPE_SHIFT & 3),
                (int) entry,
                status.isRecoverable());
    }
}
