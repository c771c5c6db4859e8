package io.fauxbric.bridge.rxe;

import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.abi.Rxe.SendWqe;
import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.verbs.AddressHandle;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpCapacity;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.RemoteAddress;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.device.SimQp;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where the provider writes sends before it rings the doorbell. Each doorbell empties it, so it is the device that says
 * whether the send queue is full.
 */
public final class SendRing {
    private static final int KNOWN_FLAGS = SendRequest.FENCE | SendRequest.SIGNALLED | SendRequest.SOLICITED;

    /** Why the last {@code count} sends of a doorbell were not taken. */
    public record Refusal(int count, Errno errno) {}

    private final Ring ring;
    private final SimQp qp;
    private final IntFunction<@Nullable AddressHandle> addresses;
    private int consumer;

    /** {@code addresses} finds an address handle by the number that the provider was given for it. */
    public SendRing(RingMemory memory, SimQp qp, IntFunction<@Nullable AddressHandle> addresses) {
        QpCapacity capacity = qp.capacity();
        // The provider's builders write one SGE whatever the QP's limit is.
        int dataBytes = Math.max(capacity.inlineBytes(), Math.max(1, capacity.sendSge()) * Uverbs.Sge.BYTES);
        this.ring = memory.allocate(capacity.sendRequests(), SendWqe.BYTES + dataBytes);
        this.qp = qp;
        this.addresses = addresses;
    }

    public MemorySegment mmInfo() {
        return ring.mmInfo();
    }

    /**
     * Posts what the ring holds, up to the first send that the device refuses.
     *
     * @param batch whether they came from the {@code ibv_wr_*} builders, which post all or nothing
     */
    public @Nullable Refusal ring(boolean batch) {
        int count = (ring.producer() - consumer) & ring.mask;
        int taken = 0;
        Refusal refusal = null;
        try {
            for (; taken < count; taken++) {
                qp.queueSend(decode(ring.entry(consumer + taken), batch));
            }
        } catch (ErrnoException e) {
            qp.withdrawSends(batch ? taken : 0);
            refusal = new Refusal(batch ? count : count - taken, e.errno());
        }
        consumer += count;
        ring.setConsumer(consumer);
        qp.startSends();
        return refusal;
    }

    private SendRequest decode(MemorySegment wqe, boolean batch) {
        Opcode opcode = Opcode.of(SendWqe.OPCODE.get(wqe));
        int flags = SendWqe.SEND_FLAGS.get(wqe);
        long length = Integer.toUnsignedLong(Rxe.DmaInfo.LENGTH.get(SendWqe.DMA.of(wqe)));
        int count = Rxe.DmaInfo.NUM_SGE.get(SendWqe.DMA.of(wqe));
        // The builders mark inline data only by leaving out the SGEs.
        boolean inline = batch ? count == 0 && length > 0 : (flags & Rxe.SEND_INLINE) != 0;
        if (SendWqe.BYTES + (inline ? length : Integer.toUnsignedLong(count) * Uverbs.Sge.BYTES) > wqe.byteSize()) {
            throw Errno.EINVAL.because("the request is larger than its slot");
        }
        MemorySegment wr = SendWqe.WR.of(wqe);
        return new SendRequest(
                SendWqe.WR_ID.get(wqe),
                opcode,
                flags & KNOWN_FLAGS,
                inline ? List.of() : Sges.read(wqe, SendWqe.BYTES, count),
                inline ? wqe.asSlice(SendWqe.BYTES, length) : null,
                opcode.hasImmediate() ? SendWqe.EX.getBigEndian(wqe) : SendWqe.EX.get(wqe),
                new RemoteAddress(
                        Rxe.Rdma.REMOTE_ADDR.get(wr),
                        opcode.isAtomic() ? Rxe.Atomic.RKEY.get(wr) : Rxe.Rdma.RKEY.get(wr)),
                Rxe.Atomic.COMPARE_ADD.get(wr),
                Rxe.Atomic.SWAP.get(wr),
                qp.config().type() == QpType.UD ? destination(wr) : null,
                opcode == Opcode.BIND_MW ? binding(wr) : null);
    }

    private SendRequest.@Nullable Destination destination(MemorySegment wr) {
        AddressHandle address = addresses.apply(Rxe.Ud.AH_NUM.get(wr));
        return address == null
                ? null
                : new SendRequest.Destination(address, Rxe.Ud.REMOTE_QPN.get(wr), Rxe.Ud.REMOTE_QKEY.get(wr));
    }

    private SendRequest.@Nullable Binding binding(MemorySegment wr) {
        return qp.binding(
                Rxe.Mw.MW_RKEY.get(wr),
                Rxe.Mw.RKEY.get(wr),
                Rxe.Mw.MR_LKEY.get(wr),
                Rxe.Mw.ADDR.get(wr),
                Rxe.Mw.LENGTH.get(wr),
                Rxe.Mw.ACCESS.get(wr));
    }

    public void release() {
        ring.release();
    }
}
