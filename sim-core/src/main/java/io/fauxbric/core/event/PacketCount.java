package io.fauxbric.core.event;

import io.fauxbric.core.Port;
import io.fauxbric.core.base.InputException;
import java.util.List;

/** Runs an action when some ports have seen a number of packets between them. */
final class PacketCount {
    private final List<? extends Port> ports;
    private final Runnable action;
    private long remaining;

    PacketCount(List<? extends Port> ports, long count, Runnable action) {
        this.ports = ports;
        this.remaining = count;
        this.action = action;
    }

    void start() {
        if (ports.isEmpty()) {
            throw new InputException("it names nothing with an RDMA port, so there are no packets to count");
        }
        ports.forEach(this::watch);
    }

    private void watch(Port port) {
        // With several ports any of them may see the next packet, so each reports every one.
        long step = ports.size() == 1 ? remaining : 1;
        port.afterPackets(step, () -> {
            remaining -= step;
            if (remaining == 0) {
                action.run();
            } else if (remaining > 0) {
                watch(port);
            }
        });
    }
}
