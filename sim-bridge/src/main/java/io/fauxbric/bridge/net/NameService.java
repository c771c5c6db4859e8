package io.fauxbric.bridge.net;

import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.HostNames;
import io.fauxbric.core.IpRoutes;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.IpPrefix;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;

/**
 * The calls in {@code resolver.c}. A node's name stands for its management interface, and {@code NODE-INTERFACE} for any
 * other. A result of 0 leaves a name or address to the host, and {@code ENOENT} says that the cluster has it not.
 */
public final class NameService implements Service {
    private static final int OP_RESOLVE = 136;
    private static final int OP_REVERSE = 137;
    private static final int OP_FAMILIES = 138;

    /** {@code struct host} in {@code resolver.c}: one address with its canonical name. */
    private static final Struct HOST = new Struct();

    private static final Struct.U32 FAMILY = HOST.u32();
    private static final Struct.Part ADDRESS = HOST.part(16, 4);
    private static final Struct.Part NAME = HOST.part(108, 1);

    public NameService(Server server) {
        server.on(OP_RESOLVE, NameService::resolve);
        server.on(OP_REVERSE, NameService::reverse);
        server.on(OP_FAMILIES, NameService::families);
    }

    private static long resolve(Call call) {
        Cluster cluster = call.node().cluster();
        Optional<List<NetInterface>> named = HostNames.interfaces(cluster, call.text());
        if (named.isEmpty()) {
            return 0;
        }
        int family = (int) call.argument(0);
        List<MemorySegment> hosts = named.get().stream()
                .flatMap(netdev -> netdev.addresses().stream()
                        .map(IpPrefix::address)
                        .filter(address -> family == Sockets.AF_UNSPEC || family == Sockets.family(address))
                        .map(address -> host(netdev, address)))
                .toList();
        return hosts.isEmpty() ? -Errno.ENOENT.number() : call.reply(Records.join(hosts));
    }

    private static long reverse(Call call) {
        InetAddress address = IpPrefix.addressOf(call.bytes());
        if (!Translator.isSimulated(call.node(), address)) {
            return 0;
        }
        return call.node()
                .cluster()
                .addresses()
                .owner(address)
                .map(netdev -> call.reply(host(netdev, address)))
                .orElse((long) -Errno.ENOENT.number());
    }

    /** For {@code AI_ADDRCONFIG}: the one family that the node has addresses of, or else {@code AF_UNSPEC}. */
    private static long families(Call call) {
        List<Integer> families = IpRoutes.routes(call.node()).stream()
                .map(route -> Sockets.family(route.address()))
                .distinct()
                .toList();
        return families.size() == 1 ? families.getFirst() : Sockets.AF_UNSPEC;
    }

    private static MemorySegment host(NetInterface netdev, InetAddress address) {
        MemorySegment host = Struct.zeroed(HOST.bytes());
        FAMILY.set(host, Sockets.family(address));
        ADDRESS.set(host, address.getAddress());
        Records.setText(NAME, host, HostNames.of(netdev));
        return host;
    }
}
