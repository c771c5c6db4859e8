package io.fauxbric.gni.device;

import java.util.HashMap;
import java.util.Map;

/** Decides when a domain's requests land, and so in what order. */
final class Sender {
    /** Requests in order keep it with those of the same engine to the same NIC. */
    private record Lane(Path path, boolean bte) {}

    /** How a request is routed. */
    record Routing(boolean bte, boolean inOrder, boolean fence) {
        static final Routing ADAPTIVE = new Routing(false, false, false);
    }

    private final SimNic nic;
    private final Map<Lane, Long> lastInOrder = new HashMap<>();
    private long lastBte;
    private long lastFence;

    Sender(SimNic nic) {
        this.nic = nic;
    }

    void send(Path path, long bytes, Routing routing, Runnable landing) {
        GniCluster gni = nic.device.gni;
        long delay = path.delayNanos();
        long due = gni.flights().now() + path.latencyNanos(bytes) + delay;
        if (routing.bte) {
            due = Math.max(due, lastFence);
        }
        // A request that stays in its NIC meets no router that could choose another way for it.
        if (routing.inOrder || path.isLoopback()) {
            due = lastInOrder.merge(new Lane(path, routing.bte), due, Math::max);
        } else {
            due += gni.chance().nextLong(path.latencyNanos(0));
        }
        if (routing.bte) {
            lastBte = Math.max(lastBte, due);
            lastFence = routing.fence ? lastBte : lastFence;
        }
        gni.flights().launch(due, delay, landing);
        nic.door().launched();
    }
}
