package io.fauxbric.checks.verbs.sequence;

import io.fauxbric.checks.verbs.bench.End;
import io.fauxbric.checks.verbs.bench.Key;
import io.fauxbric.checks.verbs.bench.Memory;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.Sge;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One step of a sequence. Each can be applied in any state, so that a sequence can be shrunk. */
sealed interface Operation
        permits Transfer,
                Operation.Receive,
                Operation.Bind,
                Operation.Invalidate,
                Operation.Move,
                Operation.Allow,
                Operation.Reconnect,
                Operation.Arm,
                Operation.Resize,
                Operation.Limit {
    /** {@code id} is for its work request, if it posts one. */
    void apply(Rig rig, long id);

    /** What it is counted under. */
    default String kind() {
        return getClass().getSimpleName().toLowerCase(Locale.ROOT);
    }

    /** Pieces with gaps between them. */
    static Sge[] buffers(Rig rig, Key key, int start, List<Integer> lengths) {
        Sge[] buffers = new Sge[lengths.size()];
        int offset = start;
        for (int i = 0; i < buffers.length; i++) {
            buffers[i] = rig.bench.memory.local(key, offset, lengths.get(i));
            offset += lengths.get(i) + 3;
        }
        return buffers;
    }

    record Receive(Side side, Key key, int offset, List<Integer> lengths) implements Operation {
        @Override
        public void apply(Rig rig, long id) {
            rig.bench.receive(
                    side == Side.B && rig.srq.isPresent() ? rig.srq.get()::post : rig.end(side).qp::post,
                    ReceiveRequest.of(id, buffers(rig, key, side.receiveArea() + offset, lengths)));
        }
    }

    record Bind(Side side, MemoryWindow.Type window, Key region, Set<Access> access) implements Operation {
        @Override
        public void apply(Rig rig, long id) {
            if (rig.mayBind(window)) {
                int key = MemoryWindow.nextKey(rig.key(window));
                Memory memory = rig.bench.memory;
                SendRequest.Binding binding = new SendRequest.Binding(
                        rig.bench.window(window),
                        key,
                        memory.region(region),
                        memory.remote(region, Memory.REMOTE).address(),
                        Rig.WINDOW_BYTES,
                        Access.flags(access));
                rig.send(side, SendRequest.bind(id, binding).signalled());
                rig.bound(window, id, key);
            }
        }
    }

    /** Invalidates the type 2 window. */
    record Invalidate(Side side) implements Operation {
        @Override
        public void apply(Rig rig, long id) {
            rig.takeKeyToInvalidate()
                    .ifPresent(key ->
                            rig.send(side, SendRequest.invalidate(id, key).signalled()));
        }
    }

    /** A transition with the attributes that first lead to that state, less some mask bits; or with none. */
    record Move(Side side, QpState to, boolean withAttributes, int omitted) implements Operation {
        @Override
        public void apply(Rig rig, long id) {
            End end = rig.end(side);
            end.qp.modify(withAttributes ? rig.step(side, to).without(omitted) : QpAttributes.to(to));
        }
    }

    /** Changes what a peer may do through a queue pair, and not its state. */
    record Allow(Side side, Set<Access> access) implements Operation {
        @Override
        public void apply(Rig rig, long id) {
            rig.end(side).qp.modify(QpAttributes.NONE.with(QpAttribute.ACCESS_FLAGS, Access.flags(access)));
        }
    }

    /**
     * Resets and connects both sides, with new windows. A mistake is made on both: where requests arrive and only their
     * acknowledgements are lost, a device sends on and the model does not.
     */
    record Reconnect(Mistake mistake, int psn) implements Operation {
        enum Mistake {
            NONE,
            /** Each side sends to a queue pair that does not exist. */
            WRONG_QP,
            /** Each side starts past the number that the other expects. */
            PSN_AHEAD
        }

        @Override
        public void apply(Rig rig, long id) {
            rig.reset();
            QpAttributes agreed =
                    QpAttributes.NONE.with(QpAttribute.SQ_PSN, psn).with(QpAttribute.RQ_PSN, psn);
            rig.connect(
                    switch (mistake) {
                        case NONE -> agreed;
                        case WRONG_QP -> agreed.with(QpAttribute.DEST_QP, rig.bench.unusedQpNumber(rig.end(Side.A)));
                        case PSN_AHEAD -> agreed.with(QpAttribute.SQ_PSN, (psn + 1000) & 0xff_ffff);
                    });
        }
    }

    record Arm(Side side, boolean solicitedOnly) implements Operation {
        @Override
        public void apply(Rig rig, long id) {
            rig.end(side).arm(solicitedOnly);
        }
    }

    record Resize(Side side, int entries) implements Operation {
        @Override
        public void apply(Rig rig, long id) {
            rig.end(side).cq.resize(entries);
        }
    }

    /** Arms the shared receive queue. */
    record Limit(int receives) implements Operation {
        @Override
        public void apply(Rig rig, long id) {
            rig.srq.ifPresent(srq -> srq.arm(receives));
        }
    }
}
