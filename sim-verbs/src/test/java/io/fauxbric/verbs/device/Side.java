package io.fauxbric.verbs.device;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Counter;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.CompletionQueue;
import io.fauxbric.verbs.MemoryRegion;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.VerbsContext;
import java.lang.foreign.MemorySegment;
import java.time.Duration;

/** One node's end of a transfer: a queue pair, its completion queue and a region. */
final class Side {
    /** Longer than any retries here, and free on virtual time. */
    static final Duration LONG = Duration.ofSeconds(10);

    static final int QKEY = 0x1234;

    final AdapterPort port;
    final VerbsContext context;
    final ProtectionDomain pd;
    final CompletionQueue cq;
    final QpType type;
    final QueuePair qp;
    final MemorySegment memory = MemorySegment.ofArray(new byte[1 << 16]);
    final MemoryRegion region;

    Side(VerbsCluster verbs, String node, QpType type) {
        Adapter adapter = verbs.cluster().node(node).adapters().getFirst();
        this.type = type;
        port = adapter.port(1);
        context = verbs.open(adapter);
        pd = context.allocateDomain();
        cq = context.createCq(64);
        qp = pd.createQp(QpConfig.of(type, cq));
        region = pd.register(memory, Access.READ_WRITE);
    }

    void connect(Side peer) {
        connect(peer, QpAttributes.NONE, QpAttributes.NONE);
    }

    /** With some attributes of the steps to RTR and to RTS replaced. */
    void connect(Side peer, QpAttributes receiving, QpAttributes sending) {
        qp.modify(type == QpType.UD ? QpAttributes.initDatagram(1, QKEY) : QpAttributes.init(1, Access.READ_WRITE));
        qp.modify(QpAttributes.readyToReceive(type, peer.address(), peer.qp.number())
                .with(receiving));
        qp.modify(QpAttributes.readyToSend(type).with(sending));
    }

    Address address() {
        return Address.lid(1, port.lid());
    }

    void receive(long id, int bytes) {
        qp.post(ReceiveRequest.of(id, region.slice(0, bytes)));
    }

    void write(Side peer, int bytes) {
        qp.post(SendRequest.write(1, peer.region.remote(0), region.slice(0, bytes)));
    }

    void sendDatagram(Address to, Side peer, int bytes) {
        qp.post(SendRequest.send(1, region.slice(0, bytes)).to(pd.createAh(to), peer.qp.number(), QKEY));
    }

    Completion completion() {
        return cq.await(LONG).orElseThrow();
    }

    Completion.Status status() {
        return completion().status();
    }

    long count(Counter counter) {
        return port.counters().get(counter);
    }
}
