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
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Where the provider writes sends before it rings the doorbell. Each doorbell empties it, so it is the device that says
 * whether the send queue is full. It says so in advance where it can, with a permit, and then the program need not wait.
 */
public final class SendRing {
    private static final int KNOWN_FLAGS = SendRequest.FENCE | SendRequest.SIGNALLED | SendRequest.SOLICITED;

    /** Why the last {@code count} sends of a doorbell were not taken. */
    public record Refusal(int count, Errno errno) {}

    private final Ring ring;
    private final ByteBuffer bytes;
    private final SimQp qp;
    private final IntFunction<@Nullable AddressHandle> addresses;
    private final ContextPage page;
    private final long acceptedKinds;
    private ContextPage.@Nullable Permit permit;
    private int consumer;

    /** {@code addresses} finds an address handle by the number that the provider was given for it. */
    public SendRing(RingMemory memory, SimQp qp, IntFunction<@Nullable AddressHandle> addresses) {
        QpCapacity capacity = qp.capacity();
        // The provider's builders write one SGE whatever the QP's limit is.
        int dataBytes = Math.max(capacity.inlineBytes(), Math.max(1, capacity.sendSge()) * Uverbs.Sge.BYTES);
        this.ring = memory.allocate(capacity.sendRequests(), SendWqe.BYTES + dataBytes);
        this.bytes = ring.bytes;
        this.qp = qp;
        this.addresses = addresses;
        this.page = memory.page();
        this.acceptedKinds = ContextPage.kinds(qp::alwaysTakes);
    }

    public void permitAs(int handle) {
        permit = page.permit(handle);
    }

    /** Makes the program wait for its next doorbell, which grants a new permit. */
    public void withdrawPermit() {
        if (permit != null) {
            permit.grant(0, 0);
        }
    }

    private void renewPermit() {
        if (permit != null) {
            permit.grant(acceptedKinds, consumer + qp.sendRoom());
        }
    }

    /** Takes sends that were written under the permit. Later ones in the ring are left for their own doorbell. */
    public void takePermitted(int announced) {
        for (int left = Math.min(announced, waiting()); left > 0; left--) {
            int wqe = ring.entry(consumer++);
            qp.queuePermittedSend(() -> decode(wqe, false));
        }
        ring.setConsumer(consumer);
        renewPermit();
        qp.startSends();
    }

    private int waiting() {
        return (ring.producer() - consumer) & ring.mask;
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
        int count = waiting();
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
        if (batch) {
            // The builders do not take the lock under which the shim counts against a permit.
            withdrawPermit();
            permit = null;
        } else if (permit != null) {
            permit.setUsed(consumer);
            renewPermit();
        }
        qp.startSends();
        return refusal;
    }

    private SendRequest decode(int wqe, boolean batch) {
        Opcode opcode = Opcode.of(SendWqe.OPCODE.get(bytes, wqe));
        int flags = SendWqe.SEND_FLAGS.get(bytes, wqe);
        long length = Integer.toUnsignedLong(Rxe.DmaInfo.LENGTH.get(bytes, wqe + SendWqe.DMA.offset()));
        int count = Rxe.DmaInfo.NUM_SGE.get(bytes, wqe + SendWqe.DMA.offset());
        // The builders mark inline data only by leaving out the SGEs.
        boolean inline = batch ? count == 0 && length > 0 : (flags & Rxe.SEND_INLINE) != 0;
        if (SendWqe.BYTES + (inline ? length : Integer.toUnsignedLong(count) * Uverbs.Sge.BYTES) > ring.entryBytes()) {
            throw Errno.EINVAL.because("the request is larger than its slot");
        }
        int wr = wqe + SendWqe.WR.offset();
        return new SendRequest(
                SendWqe.WR_ID.get(bytes, wqe),
                opcode,
                flags & KNOWN_FLAGS,
                inline ? List.of() : Sges.read(bytes, wqe + SendWqe.BYTES, count),
                inline ? ring.slice(wqe + SendWqe.BYTES, length) : null,
                opcode.hasImmediate() ? Integer.reverseBytes(SendWqe.EX.get(bytes, wqe)) : SendWqe.EX.get(bytes, wqe),
                new RemoteAddress(
                        Rxe.Rdma.REMOTE_ADDR.get(bytes, wr),
                        opcode.isAtomic() ? Rxe.Atomic.RKEY.get(bytes, wr) : Rxe.Rdma.RKEY.get(bytes, wr)),
                Rxe.Atomic.COMPARE_ADD.get(bytes, wr),
                Rxe.Atomic.SWAP.get(bytes, wr),
                qp.config().type() == QpType.UD ? destination(wr) : null,
                opcode == Opcode.BIND_MW ? binding(wr) : null);
    }

    private SendRequest.@Nullable Destination destination(int wr) {
        AddressHandle address = addresses.apply(Rxe.Ud.AH_NUM.get(bytes, wr));
        return address == null
                ? null
                : new SendRequest.Destination(
                        address, Rxe.Ud.REMOTE_QPN.get(bytes, wr), Rxe.Ud.REMOTE_QKEY.get(bytes, wr));
    }

    private SendRequest.@Nullable Binding binding(int wr) {
        return qp.binding(
                Rxe.Mw.MW_RKEY.get(bytes, wr),
                Rxe.Mw.RKEY.get(bytes, wr),
                Rxe.Mw.MR_LKEY.get(bytes, wr),
                Rxe.Mw.ADDR.get(bytes, wr),
                Rxe.Mw.LENGTH.get(bytes, wr),
                Rxe.Mw.ACCESS.get(bytes, wr));
    }

    public void release() {
        withdrawPermit();
        permit = null;
        ring.release();
    }
}
