package io.fauxbric.bridge.net;

import io.fauxbric.bridge.abi.Sockets;
import java.util.Arrays;
import java.util.Optional;

/** The protocols that run between nodes. Each has its own ports. */
enum Transport {
    TCP(Sockets.SOCK_STREAM, 6),
    UDP(Sockets.SOCK_DGRAM, 17);

    final int type;
    private final int protocol;

    Transport(int type, int protocol) {
        this.type = type;
        this.protocol = protocol;
    }

    static Optional<Transport> of(long type, long protocol) {
        return Arrays.stream(values())
                .filter(each -> each.type == type && each.protocol == protocol)
                .findFirst();
    }
}
