package io.fauxbric.checks.libibverbs;

import io.fauxbric.checks.libibverbs.Layouts.Wc;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion;
import java.lang.foreign.MemorySegment;
import java.util.HashMap;
import java.util.Map;
import java.util.function.ToIntFunction;

/** Reads what the library reports. */
final class Codes {
    private static final Map<Integer, Completion.Status> STATUSES =
            byCode(Completion.Status.values(), Completion.Status::code);
    private static final Map<Integer, Completion.Kind> KINDS = byCode(Completion.Kind.values(), Completion.Kind::code);
    private static final Map<Integer, AsyncEvent.Type> EVENTS = byCode(AsyncEvent.Type.values(), AsyncEvent.Type::code);
    private static final Map<Integer, PortState> PORT_STATES = byCode(PortState.values(), PortState::code);

    private Codes() {}

    /** The states that are not listed, such as "active defer", carry no traffic. */
    static PortState portState(int code) {
        return PORT_STATES.getOrDefault(code, PortState.DOWN);
    }

    static Completion completion(MemorySegment wc) {
        Completion.Status status = known(STATUSES, Wc.STATUS.get(wc), "completion status");
        if (status != Completion.Status.SUCCESS) {
            return Completion.of(Wc.WR_ID.get(wc), status, Completion.Kind.SEND, 0, Wc.QP_NUM.get(wc));
        }
        int flags = Wc.FLAGS.get(wc);
        return new Completion(
                Wc.WR_ID.get(wc),
                status,
                known(KINDS, Wc.OPCODE.get(wc), "completion opcode"),
                Wc.BYTE_LEN.get(wc),
                Wc.QP_NUM.get(wc),
                flags,
                (flags & Completion.WITH_IMMEDIATE) != 0 ? Wc.IMM_DATA.getBigEndian(wc) : Wc.IMM_DATA.get(wc),
                Wc.SRC_QP.get(wc),
                Wc.SLID.get(wc),
                Wc.SL.get(wc),
                Wc.DLID_PATH_BITS.get(wc),
                Wc.PKEY_INDEX.get(wc));
    }

    static AsyncEvent event(MemorySegment event) {
        AsyncEvent.Type type = known(EVENTS, Layouts.Event.TYPE.get(event), "event type");
        return new AsyncEvent(
                type,
                switch (type) {
                    case CQ_ERR, DEVICE_FATAL, SRQ_ERR, SRQ_LIMIT_REACHED -> 0;
                    case PORT_ACTIVE, PORT_ERR, LID_CHANGE, PKEY_CHANGE, SM_CHANGE, CLIENT_REREGISTER, GID_CHANGE ->
                        Layouts.Event.PORT_NUM.get(event);
                    default ->
                        Layouts.Fields.QP_NUM.get(Native.view(Layouts.Event.QP.get(event), Layouts.Fields.BYTES));
                });
    }

    private static <T> Map<Integer, T> byCode(T[] values, ToIntFunction<T> code) {
        Map<Integer, T> map = new HashMap<>();
        for (T value : values) {
            map.put(code.applyAsInt(value), value);
        }
        return map;
    }

    private static <T> T known(Map<Integer, T> values, int code, String what) {
        T value = values.get(code);
        if (value == null) {
            throw Errno.EPROTO.because("the device reported the unknown " + what + " " + code);
        }
        return value;
    }
}
