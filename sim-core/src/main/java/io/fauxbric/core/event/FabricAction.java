package io.fauxbric.core.event;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.Port;
import io.fauxbric.core.SwitchPort;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.spec.PortName;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The actions on what a subnet manager sets, and on whole devices. */
public sealed interface FabricAction extends Action {
    /** An action on one port. */
    sealed interface OnPort extends FabricAction {
        PortName port();

        @Override
        default List<? extends Port> ports(Cluster cluster) {
            return List.of(cluster.port(port()));
        }
    }

    /** An action that only an adapter's InfiniBand port can take. */
    sealed interface OnEndPort extends OnPort {
        @Override
        default List<AdapterPort> ports(Cluster cluster) {
            if (cluster.port(port()) instanceof AdapterPort end && end.linkLayer() == LinkLayer.INFINIBAND) {
                return List.of(end);
            }
            throw new InputException(port() + " is not an InfiniBand port of an adapter");
        }
    }

    record SetLid(PortName port, int lid) implements OnEndPort {
        @Override
        public void apply(Cluster cluster) {
            AdapterPort target = ports(cluster).getFirst();
            int count = 1 << target.lmc();
            if (lid % count != 0) {
                throw new InputException("with an LMC of " + target.lmc() + ", a LID is a multiple of " + count);
            }
            for (EndPort other : cluster.fabric().subnetOf(target)) {
                if (other != target && (other.hasLid(lid) || other.lid() / count == lid / count)) {
                    throw new InputException("the LID " + other.lid() + " belongs to " + other);
                }
            }
            target.setLid(lid, target.lmc());
        }

        @Override
        public String toString() {
            return "lid set " + port + " " + lid;
        }
    }

    record SetGidPrefix(PortName port, long prefix) implements OnEndPort {
        @Override
        public void apply(Cluster cluster) {
            ports(cluster).getFirst().setGidPrefix(prefix);
        }

        @Override
        public String toString() {
            return "gid prefix " + port + " 0x" + Long.toHexString(prefix);
        }
    }

    record SetPkeys(PortName port, List<Integer> pkeys) implements OnEndPort {
        @Override
        public void apply(Cluster cluster) {
            ports(cluster).getFirst().setPkeys(pkeys);
        }

        @Override
        public String toString() {
            return "pkey set " + port + " "
                    + pkeys.stream()
                            .map(pkey -> "0x" + Integer.toHexString(pkey))
                            .collect(Collectors.joining(","));
        }
    }

    /** Lowers a link's width, its speed or both; with neither, restores it. */
    record Degrade(PortName port, Optional<Integer> lanes, Optional<Speed> speed) implements OnPort {
        @Override
        public void apply(Cluster cluster) {
            Port target = cluster.port(port);
            if (target.peer() == null) {
                throw new InputException(port + " has no cable");
            }
            LinkRate now = target.hasLink() ? target.rate() : target.modes().best();
            target.degrade(
                    restores()
                            ? Optional.empty()
                            : Optional.of(new LinkRate(lanes.orElse(now.lanes()), speed.orElse(now.speed()))));
        }

        private boolean restores() {
            return lanes.isEmpty() && speed.isEmpty();
        }

        @Override
        public String toString() {
            return restores()
                    ? "link restore " + port
                    : "link degrade " + port + " to "
                            + lanes.map(count -> count + "x").orElse("")
                            + speed.map(Speed::name).orElse("");
        }
    }

    record AddToCounter(PortName port, Counter counter, long amount) implements OnPort {
        @Override
        public void apply(Cluster cluster) {
            cluster.port(port).counters().add(counter, amount);
        }

        @Override
        public String toString() {
            return "counter add " + port + " " + counter.key() + " " + amount;
        }
    }

    record NodePower(String node, boolean up) implements FabricAction {
        @Override
        public List<AdapterPort> ports(Cluster cluster) {
            return cluster.node(node).ports();
        }

        @Override
        public void apply(Cluster cluster) {
            cluster.node(node).setPowered(up);
        }

        @Override
        public String toString() {
            return "node " + (up ? "up " : "down ") + node;
        }
    }

    record SwitchPower(String name, boolean up) implements FabricAction {
        @Override
        public List<SwitchPort> ports(Cluster cluster) {
            return cluster.switchNamed(name).ports();
        }

        @Override
        public void apply(Cluster cluster) {
            cluster.switchNamed(name).setPowered(up);
        }

        @Override
        public String toString() {
            return "switch " + (up ? "up " : "down ") + name;
        }
    }

    /** Stops or starts the built-in subnet manager. */
    record Manager(boolean up) implements FabricAction {
        @Override
        public List<Port> ports(Cluster cluster) {
            return List.of();
        }

        @Override
        public void apply(Cluster cluster) {
            cluster.fabric().manager().setRunning(up);
        }

        @Override
        public String toString() {
            return up ? "sm up" : "sm down";
        }
    }
}
