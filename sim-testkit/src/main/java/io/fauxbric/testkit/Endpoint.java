package io.fauxbric.testkit;

import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.CompletionQueue;
import io.fauxbric.verbs.MemoryRegion;
import io.fauxbric.verbs.PortInfo;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpCapacity;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.VerbsContext;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.stream.IntStream;

/** One end of a {@link Connection}: an RC queue pair with its completion queue and one registered buffer. */
public record Endpoint(
        VerbsContext context, CompletionQueue cq, QueuePair qp, MemorySegment memory, MemoryRegion region) {
    private static final int PORT = 1;
    private static final int PAGE_BYTES = 4096;
    /** Longer than a queue pair retries with the usual attributes, and free on virtual time. */
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    /** What every adapter offers; some have no inline data. */
    private static final QpCapacity CAPACITY = new QpCapacity(16, 16, 1, 1, 0);

    static Endpoint open(VerbsContext context, int bytes) {
        ProtectionDomain domain = context.allocateDomain();
        CompletionQueue cq = context.createCq(CAPACITY.sendRequests() + CAPACITY.receiveRequests());
        MemorySegment memory = Arena.ofAuto().allocate(bytes, PAGE_BYTES);
        return new Endpoint(
                context,
                cq,
                domain.createQp(QpConfig.of(QpType.RC, cq).withCapacity(CAPACITY)),
                memory,
                domain.register(memory, Access.READ_WRITE));
    }

    /** Sends bytes from its buffer. */
    public void postSend(long id, long offset, int length) {
        qp.post(SendRequest.send(id, region.slice(offset, length)));
    }

    /** Offers a part of its buffer for one message. */
    public void postReceive(long id, long offset, int length) {
        qp.post(ReceiveRequest.of(id, region.slice(offset, length)));
    }

    /** Its next completion, or an {@link AssertionError} if none comes in 30 seconds. */
    public Completion await() {
        return cq.await(PATIENCE)
                .orElseThrow(
                        () -> new AssertionError(context.name() + " completed nothing in " + Numbers.format(PATIENCE)));
    }

    void reset() {
        qp.modify(QpAttributes.to(QpState.RESET));
        while (cq.poll().isPresent()) {
            // What the old connection left is of no use to the new one.
        }
    }

    void connectTo(Endpoint peer) {
        PortInfo port = peer.context.queryPort(PORT);
        Address address = port.linkLayer() == LinkLayer.INFINIBAND
                ? Address.lid(PORT, port.lid())
                : Address.gid(
                        PORT,
                        0,
                        peer.context
                                .queryGid(PORT, peer.gidSlot())
                                .orElseThrow()
                                .gid(),
                        gidSlot());
        qp.modify(QpAttributes.init(PORT, Access.READ_WRITE));
        qp.modify(QpAttributes.readyToReceive(QpType.RC, address, peer.qp.number()));
        qp.modify(QpAttributes.readyToSend(QpType.RC));
    }

    /** The slot that middleware picks: RoCE v2 over IPv4 if there is one, and else the first. */
    private int gidSlot() {
        return IntStream.range(0, context.queryPort(PORT).gidTableLength())
                .filter(slot -> context.queryGid(PORT, slot)
                        .filter(entry ->
                                entry.type() == GidType.ROCE_V2 && entry.gid().isIpv4())
                        .isPresent())
                .findFirst()
                .orElse(0);
    }
}
