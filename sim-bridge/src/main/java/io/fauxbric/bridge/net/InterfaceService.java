package io.fauxbric.bridge.net;

import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.abi.Sockios;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.IpRoutes;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.Node;
import io.fauxbric.sysfs.LinkFacts;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.util.stream.Stream;

/** The calls in {@code interfaces.c}. */
public final class InterfaceService implements Service {
    private static final int OP_LIST = 144;
    private static final int OP_INDEX = 145;
    private static final int OP_NAME = 146;
    private static final int OP_IOCTL = 147;

    /** {@code struct listed} in {@code interfaces.c}: one entry of {@code getifaddrs}. */
    private static final Struct LISTED = new Struct();

    private static final Struct.Part NAME = LISTED.part(Sockios.IFNAMSIZ, 1);
    private static final Struct.U32 FLAGS = LISTED.u32();
    private static final Struct.Part ADDRESS = LISTED.part(Sockets.Link.BYTES, 4);
    private static final Struct.Part NETMASK = LISTED.part(Sockets.Link.BYTES, 4);
    private static final Struct.Part BROADCAST = LISTED.part(Sockets.Link.BYTES, 4);

    public InterfaceService(Server server) {
        server.on(OP_LIST, call -> call.reply(list(call.node())));
        server.on(
                OP_INDEX,
                call -> InterfaceIoctls.named(call.node(), call.text()).index());
        server.on(
                OP_NAME,
                call -> call.reply(
                        (InterfaceIoctls.numbered(call.node(), call.argument(0)).name() + "\0")
                                .getBytes(StandardCharsets.UTF_8)));
        server.on(OP_IOCTL, call -> {
            new InterfaceIoctls(call.node(), call.process().memory()).answer((int) call.argument(0), call.argument(1));
            return 0;
        });
    }

    private static byte[] list(Node node) {
        return Records.join(Stream.concat(
                        node.interfaces().stream().map(InterfaceService::link),
                        IpRoutes.addresses(node).stream().map(InterfaceService::address))
                .toList());
    }

    private static MemorySegment listed(NetInterface netdev) {
        MemorySegment listed = Struct.zeroed(LISTED.bytes());
        Records.setText(NAME, listed, netdev.name());
        FLAGS.set(listed, LinkFacts.flags(netdev));
        return listed;
    }

    private static MemorySegment link(NetInterface netdev) {
        MemorySegment listed = listed(netdev);
        setLinkAddress(ADDRESS.of(listed), netdev, netdev.linkAddress());
        setLinkAddress(BROADCAST.of(listed), netdev, LinkFacts.broadcast(netdev));
        return listed;
    }

    private static void setLinkAddress(MemorySegment sockaddr, NetInterface netdev, byte[] address) {
        Sockets.Link.FAMILY.set(sockaddr, Sockets.AF_PACKET);
        Sockets.Link.INDEX.set(sockaddr, netdev.index());
        Sockets.Link.TYPE.set(sockaddr, LinkFacts.type(netdev));
        Sockets.Link.LENGTH.set(sockaddr, address.length);
        Sockets.Link.ADDRESS.set(sockaddr, address);
    }

    private static MemorySegment address(IpRoutes.Entry entry) {
        MemorySegment listed = listed(entry.netdev());
        ADDRESS.of(listed)
                .copyFrom(new Endpoint(entry.address(), 0, entry.netdev().index()).encode());
        NETMASK.of(listed).copyFrom(new Endpoint(entry.prefix().netmask(), 0).encode());
        if (entry.isIpv4()) {
            InetAddress broadcast =
                    entry.isLoopback() ? entry.address() : entry.prefix().broadcast();
            BROADCAST.of(listed).copyFrom(new Endpoint(broadcast, 0).encode());
        }
        return listed;
    }
}
