package io.fauxbric.core.event;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.Port;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.PortName;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;

/** What an event does. Each prints as the words that name it. */
public interface Action {
    /**
     * The ports that the action is about, whose packets a trigger counts.
     *
     * @throws InputException if the cluster has no such part
     */
    List<? extends Port> ports(Cluster cluster);

    void apply(Cluster cluster);

    /** Pulls a cable, or puts it back. */
    record Link(PortName port, boolean up) implements Action {
        @Override
        public List<Port> ports(Cluster cluster) {
            return List.of(cluster.port(port));
        }

        @Override
        public void apply(Cluster cluster) {
            cluster.port(port).setPlugged(up);
        }

        @Override
        public String toString() {
            return "link " + (up ? "up " : "down ") + port;
        }
    }

    /** Pulls a cable for a while. */
    record Flap(PortName port, Duration length) implements Action {
        @Override
        public List<Port> ports(Cluster cluster) {
            return List.of(cluster.port(port));
        }

        @Override
        public void apply(Cluster cluster) {
            cluster.port(port).setPlugged(false);
            cluster.clock().schedule(length.toNanos(), () -> cluster.port(port).setPlugged(true));
        }

        @Override
        public String toString() {
            return "link flap " + port + " for " + Numbers.format(length);
        }
    }

    record RemoveDevice(String adapter) implements Action {
        @Override
        public List<AdapterPort> ports(Cluster cluster) {
            return cluster.adapter(adapter).ports();
        }

        @Override
        public void apply(Cluster cluster) {
            cluster.adapter(adapter).remove();
        }

        @Override
        public String toString() {
            return "device remove " + adapter;
        }
    }

    /** Gives an interface an IP address, or takes it away. */
    record Address(String node, String netdev, IpPrefix prefix, boolean add) implements Action {
        @Override
        public List<AdapterPort> ports(Cluster cluster) {
            return cluster.node(node).netInterface(netdev).port().stream().toList();
        }

        @Override
        public void apply(Cluster cluster) {
            NetInterface target = cluster.node(node).netInterface(netdev);
            if (add) {
                target.addAddress(prefix);
            } else {
                target.removeAddress(prefix.address());
            }
        }

        @Override
        public String toString() {
            return "address " + (add ? "add " : "remove ") + node + "/" + netdev + " " + prefix;
        }
    }

    /** Replaces one file of a node's tree. */
    record Sysfs(String node, String path, FileSpec file) implements Action {
        @Override
        public List<AdapterPort> ports(Cluster cluster) {
            return cluster.node(node).adapters().stream()
                    .flatMap(adapter -> adapter.ports().stream())
                    .toList();
        }

        @Override
        public void apply(Cluster cluster) {
            cluster.node(node).override(path, file);
        }

        @Override
        public String toString() {
            return "sysfs " + node + " " + path
                    + switch (file) {
                        case FileSpec.Content content ->
                            " = " + new String(content.toBytes(), StandardCharsets.UTF_8).stripTrailing();
                        case FileSpec.Failing(Errno errno) -> " fails " + errno;
                        case FileSpec.Missing() -> " missing";
                        case FileSpec.Link _, FileSpec.Directory _ ->
                            throw new IllegalStateException("no event makes " + file);
                    };
        }
    }
}
