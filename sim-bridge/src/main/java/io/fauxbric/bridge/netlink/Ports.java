package io.fauxbric.bridge.netlink;

import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import java.util.HashSet;
import java.util.Set;

/** The port numbers that netlink sockets hold. Each node and protocol has its own. */
final class Ports {
    /** A process's first socket gets its pid, and the kernel gives later ones numbers from here down. */
    private static final int FIRST_SPARE = -4097;

    private record Key(Node node, int protocol, int port) {}

    private final Set<Key> taken = new HashSet<>();

    Binding binding(Node node, int protocol) {
        return new Binding(node, protocol);
    }

    /** One socket's address. */
    final class Binding {
        private final Node node;
        private final int protocol;
        private int port;
        private int groups;

        private Binding(Node node, int protocol) {
            this.node = node;
            this.protocol = protocol;
        }

        int port() {
            return port;
        }

        int groups() {
            return groups;
        }

        void bind(int pid, int wanted, int wantedGroups) {
            if (port != 0 && wanted != port) {
                throw Errno.EINVAL.because("the socket is bound already");
            }
            if (port == 0 && wanted != 0 && !take(wanted)) {
                throw Errno.EADDRINUSE.because("another socket has the port");
            }
            bindIfUnbound(pid);
            groups = wantedGroups;
        }

        void bindIfUnbound(int pid) {
            int spare = FIRST_SPARE;
            for (int next = pid; port == 0 && !take(next); ) {
                next = spare--;
            }
        }

        private boolean take(int wanted) {
            boolean free = taken.add(new Key(node, protocol, wanted));
            port = free ? wanted : 0;
            return free;
        }

        void release() {
            taken.remove(new Key(node, protocol, port));
        }
    }
}
