package io.fauxbric.testkit;

import io.fauxbric.core.base.InputException;
import io.fauxbric.verbs.VerbsContext;
import java.util.List;

/** Two connected RC queue pairs on port 1 of InfiniBand or RoCE devices, simulated or real. Closing their contexts frees them. */
public record Connection(Endpoint client, Endpoint server) {
    /** The size of each end's buffer. */
    public static final int BUFFER_BYTES = 64 * 1024;

    /** Between the first adapters of a cluster's first two nodes that have one. */
    public static Connection in(TestCluster cluster) {
        List<TestNode> nodes = cluster.plan().spec().nodes().stream()
                .filter(node -> !node.adapters().isEmpty())
                .limit(2)
                .map(node -> cluster.node(node.name()))
                .toList();
        if (nodes.isEmpty()) {
            throw new InputException("the cluster has no adapter");
        }
        return between(nodes.getFirst().open(), nodes.getLast().open());
    }

    /** Give one context twice for a loopback. */
    public static Connection between(VerbsContext client, VerbsContext server) {
        Connection connection =
                new Connection(Endpoint.open(client, BUFFER_BYTES), Endpoint.open(server, BUFFER_BYTES));
        connection.connect();
        return connection;
    }

    /** Resets both queue pairs, throws their completions away and connects them again, as a program does after an error. */
    public void reconnect() {
        client.reset();
        server.reset();
        connect();
    }

    private void connect() {
        client.connectTo(server);
        server.connectTo(client);
    }
}
