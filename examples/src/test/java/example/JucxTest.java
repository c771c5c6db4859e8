package example;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Counter;
import io.fauxbric.testkit.Program;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.junit.WithCluster;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Base64;
import org.junit.jupiter.api.Test;
import org.openucx.jucx.ucp.UcpContext;
import org.openucx.jucx.ucp.UcpEndpointParams;
import org.openucx.jucx.ucp.UcpParams;
import org.openucx.jucx.ucp.UcpWorker;
import org.openucx.jucx.ucp.UcpWorkerParams;

/** A JNI library runs in a JVM of its own on each node. */
@WithCluster
class JucxTest {
    @Test
    void aTaggedMessageCrossesTheFabric(TestCluster cluster) {
        Program receiver = cluster.node("node2").startJava(Peer.class).awaitOutput("\n");
        String address = receiver.stdout().strip();

        cluster.node("node1").startJava(Peer.class, address, "hello");

        receiver.awaitOutput("received hello");
        assertThat(cluster.counter("node2/mlx5_0/1", Counter.PORT_RCV_PACKETS)).isPositive();
    }

    static final class Peer {
        public static void main(String[] arguments) throws Exception {
            // Left to choose, UCX could also use TCP.
            UcpContext context =
                    new UcpContext(new UcpParams().requestTagFeature().setConfig("TLS", "rc_verbs,ud_verbs"));
            UcpWorker worker = context.newWorker(new UcpWorkerParams());
            ByteBuffer message = ByteBuffer.allocateDirect(5);
            if (arguments.length == 0) {
                ByteBuffer address = worker.getAddress();
                System.out.println(
                        StandardCharsets.US_ASCII.decode(Base64.getEncoder().encode(address)));
                worker.progressRequest(worker.recvTaggedNonBlocking(message, 0, 0, null));
                System.out.println("received " + StandardCharsets.US_ASCII.decode(message));
            } else {
                byte[] peer = Base64.getDecoder().decode(arguments[0]);
                worker.newEndpoint(new UcpEndpointParams()
                                .setUcpAddress(ByteBuffer.allocateDirect(peer.length)
                                        .put(peer)
                                        .flip()))
                        .sendTaggedNonBlocking(
                                message.put(arguments[1].getBytes(StandardCharsets.US_ASCII))
                                        .flip(),
                                null);
            }
            while (true) { // The cluster ends its programs.
                worker.progress();
            }
        }
    }
}
