package io.fauxbric.bridge;

import io.fauxbric.bridge.host.HostService;
import io.fauxbric.bridge.net.InterfaceService;
import io.fauxbric.bridge.net.NameService;
import io.fauxbric.bridge.net.RemoteShell;
import io.fauxbric.bridge.net.SocketService;
import io.fauxbric.bridge.netlink.NetlinkService;
import io.fauxbric.bridge.paths.PathService;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.bridge.ucma.UcmaService;
import io.fauxbric.bridge.ugni.GniService;
import io.fauxbric.bridge.umad.UmadService;
import io.fauxbric.bridge.uverbs.UverbsService;
import io.fauxbric.verbs.device.VerbsCluster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Everything that the server answers, put together. The shim's op numbers are shared out in blocks of 32. */
final class Services implements AutoCloseable {
    private final List<Service> services = new ArrayList<>();

    Services(Server server, VerbsCluster verbs, Path folder) {
        // Ops 1 to 31 are the server's own, on open files.

        // Ops 32 to 63: paths. Ops 64 to 95: CPUs, limits and names.
        HostService host = new HostService(server);
        services.add(host);
        services.add(new PathService(server, folder, host.processFiles()));

        // Ops 96 to 127: netlink.
        services.add(new NetlinkService(server));

        // Ops 128 to 159: sockets and interfaces.
        services.add(new SocketService(server));
        services.add(new NameService(server));
        services.add(new InterfaceService(server));
        services.add(new RemoteShell(folder));

        // Ops 160 to 191: verbs.

        services.add(new UverbsService(server, verbs));
        services.add(new UmadService(server));
        services.add(new UcmaService(server, verbs));
        // Ops 192 to 255: uGNI.
        services.add(new GniService(server, folder));
    }

    /** Adds one that few runs need. */
    void add(Service service) {
        services.add(service);
    }

    void configure(Map<String, String> environment) {
        services.forEach(service -> service.configure(environment));
    }

    @Override
    public void close() {
        services.reversed().forEach(Service::close);
    }
}
