package io.fauxbric.benchmarks;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.CompletionQueue;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.Sge;
import io.fauxbric.verbs.VerbsContext;
import io.fauxbric.verbs.device.VerbsCluster;
import java.lang.foreign.MemorySegment;
import java.time.Duration;

/** A fresh {@code pair} with one RC connection. */
final class Pair implements AutoCloseable {
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private record Side(VerbsContext context, CompletionQueue cq, QueuePair qp, Sge buffer) {
        static Side open(VerbsCluster verbs, String adapter) {
            VerbsContext context = verbs.open(verbs.cluster().adapter(adapter));
            ProtectionDomain pd = context.allocateDomain();
            CompletionQueue cq = context.createCq(16);
            return new Side(
                    context,
                    cq,
                    pd.createQp(QpConfig.of(QpType.RC, cq)),
                    pd.register(MemorySegment.ofArray(new byte[8]), Access.READ_WRITE)
                            .slice(0, 8));
        }

        void connect(Side peer) {
            qp.modify(QpAttributes.init(1, Access.READ_WRITE));
            qp.modify(QpAttributes.readyToReceive(
                    QpType.RC, Address.lid(1, peer.context.queryPort(1).lid()), peer.qp.number()));
            qp.modify(QpAttributes.readyToSend(QpType.RC));
        }

        void complete() {
            if (cq.await(PATIENCE).orElseThrow().status() != Completion.Status.SUCCESS) {
                throw new IllegalStateException("a send failed");
            }
        }
    }

    private final Side sender;
    private final Side receiver;

    Pair() {
        VerbsCluster verbs =
                new VerbsCluster(new Cluster(ClusterSpec.pair(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER))));
        sender = Side.open(verbs, "node1/mlx5_0");
        receiver = Side.open(verbs, "node2/mlx5_0");
        sender.connect(receiver);
        receiver.connect(sender);
    }

    /** Posts a receive and a send of eight bytes, and takes both completions. */
    void send() {
        receiver.qp.post(ReceiveRequest.of(1, receiver.buffer));
        sender.qp.post(SendRequest.send(1, sender.buffer));
        sender.complete();
        receiver.complete();
    }

    @Override
    public void close() {
        sender.context.close();
        receiver.context.close();
    }
}
