package io.fauxbric.system;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.core.Counters;

/** Shell lines for programs that have a server and a client. */
final class TwoSides {
    /** Waits until the last background process listens on a TCP port, or has ended. */
    private static final String LISTENING = """
            until ! [ -e /proc/$!/fd/0 ] || readlink /proc/$!/fd/* | sed -n 's/socket:.\\(.*\\)]/ 0A .* \\1 /p' \
                | grep -qsf - /proc/$!/net/tcp /proc/$!/net/tcp6; do sleep 0.02; done 2>/dev/null
            """;

    private TwoSides() {}

    /** Runs the server on node2 and then the client here. It prints the client's output, and fails if either does. */
    static String line(String server, String client) {
        return "FAUXBRIC_NODE=node2 " + server + " >/dev/null &\n" + LISTENING + client + " && wait $!";
    }

    /** The same program on both sides, with the server's name added for the client. */
    static String line(String program) {
        return line(program, program + " node2");
    }

    /** The bytes that have crossed node1's first port, both ways. */
    static long bytesOnTheWire(Shell shell) {
        Cluster cluster = shell.bridge().cluster();
        return cluster.lock().call(() -> {
            Counters counters =
                    cluster.node("node1").adapters().getFirst().port(1).counters();
            return 4 * (counters.get(Counter.PORT_XMIT_DATA) + counters.get(Counter.PORT_RCV_DATA));
        });
    }
}
