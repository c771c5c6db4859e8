package io.fauxbric.bridge.netlink;

import io.fauxbric.bridge.abi.Netlink;
import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.FileService;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;

/** The calls in {@code netlink.c}. */
public final class NetlinkService implements Service {
    private static final int OP_SOCKET = 96;
    private static final int OP_BIND = 97;
    private static final int OP_NAME = 98;
    private static final int OP_RECEIVE = 99;
    private static final int OP_GET_OPTION = 100;
    private static final int OP_SET_OPTION = 101;

    private final FileService files;
    private final Ports ports = new Ports();

    public NetlinkService(Server server) {
        files = server.files();
        server.on(OP_SOCKET, this::open);
        server.on(OP_BIND, call -> {
            socket(call).binding().bind(call.process().pid(), (int) call.argument(1), (int) call.argument(2));
            return 0;
        });
        server.on(OP_NAME, call -> {
            call.replyArgument(0, socket(call).binding().port());
            call.replyArgument(1, socket(call).binding().groups());
            return 0;
        });
        server.on(OP_RECEIVE, call -> socket(call).receive(call, call.argument(1) != 0));
        server.on(OP_GET_OPTION, call -> {
            call.replyArgument(0, socket(call).option((int) call.argument(1), (int) call.argument(2)));
            return 0;
        });
        server.on(OP_SET_OPTION, call -> {
            socket(call).setOption((int) call.argument(1), (int) call.argument(2), (int) call.argument(3));
            return 0;
        });
    }

    private long open(Call call) {
        int type = (int) call.argument(0);
        int protocol = (int) call.argument(1);
        Family family = switch (protocol) {
            case Netlink.NETLINK_ROUTE -> new RouteFamily();
            case Netlink.NETLINK_RDMA -> new RdmaFamily();
            default -> throw Errno.EPROTONOSUPPORT.because("no such netlink protocol");
        };
        Node node = call.node();
        // SOCK_CLOEXEC and SOCK_NONBLOCK have the values of open's flags.
        return call.install(
                type,
                readiness -> new NetlinkSocket(
                        node,
                        family,
                        protocol,
                        type & Sockets.SOCK_TYPE_MASK,
                        ports.binding(node, protocol),
                        readiness));
    }

    private NetlinkSocket socket(Call call) {
        if (files.get(call.argument(0)) instanceof NetlinkSocket socket) {
            return socket;
        }
        throw Errno.ENOTSOCK.because("the file is no socket");
    }
}
