package io.fauxbric.bridge.ucma;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.bridge.server.ClientProcess;
import io.fauxbric.bridge.server.FileService;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.sysfs.DeviceNumbers;
import io.fauxbric.verbs.cm.ConnectionManager;
import io.fauxbric.verbs.device.VerbsCluster;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The driver of {@code /dev/infiniband/rdma_cm}. */
public final class UcmaService implements Service {
    /** What the channels of one node share. */
    record Tables(Node node, Handles<Context> contexts, Handles<Group> groups) {}

    final ConnectionManager manager;

    /** Clients run as the server's own user. */
    final boolean privileged = Linux.call(Syscall.GETEUID, 0, 0, 0, 0, 0, 0) == 0;

    private final FileService files;
    private final Map<Node, Tables> tables = new HashMap<>();

    public UcmaService(Server server, VerbsCluster verbs) {
        this.manager = new ConnectionManager(server.cluster(), verbs);
        this.files = server.files();
        files.addDriver((call, major, minor) ->
                major == DeviceNumbers.RDMA_CM.major() && minor == DeviceNumbers.RDMA_CM.minor()
                        ? Optional.of(readiness -> new Channel(this, tablesOf(call.node()), readiness))
                        : Optional.empty());
    }

    /** The channel behind one of a process's descriptors, if it is one. */
    Optional<Channel> channel(ClientProcess process, int fd) {
        try {
            return files.get(process, fd) instanceof Channel channel ? Optional.of(channel) : Optional.empty();
        } catch (ErrnoException notOurs) {
            return Optional.empty();
        }
    }

    private Tables tablesOf(Node node) {
        return tables.computeIfAbsent(node, key -> new Tables(node, new Handles<>(), new Handles<>()));
    }
}
