package io.fauxbric.core;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.InterfaceSpec;
import io.fauxbric.core.spec.NodeSpec;
import java.net.InetAddress;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Finds the interface that has an IP address, without starting the other nodes. */
public final class AddressBook {
    private static final IpPrefix TEST_RANGE = IpPrefix.parse("198.18.0.0/15");

    private record Owner(String node, String netdev) {}

    private final Cluster cluster;
    private final ClusterSpec spec;
    private final Set<IpPrefix> subnets = new HashSet<>(Set.of(TEST_RANGE));
    private @Nullable Map<InetAddress, Owner> owners;

    AddressBook(Cluster cluster, ClusterSpec spec) {
        this.cluster = cluster;
        this.spec = spec;
    }

    /** The interface with this address, which may be the link-local address of an Ethernet port. */
    public Optional<NetInterface> owner(InetAddress address) {
        return Optional.ofNullable(owners().get(address))
                .map(owner -> cluster.node(owner.node).netInterface(owner.netdev))
                .filter(NetInterface::isPresent);
    }

    /** Every address that an interface other than loopback has been given. */
    public Set<InetAddress> all() {
        return Collections.unmodifiableSet(owners().keySet());
    }

    /** Whether an address lies in a subnet that the cluster has or once had, so that no real network may see it. */
    public boolean isSimulated(InetAddress address) {
        return owners().containsKey(address) || subnets.stream().anyMatch(subnet -> subnet.contains(address));
    }

    void claim(IpPrefix prefix, NetInterface netdev) {
        InetAddress address = prefix.address();
        Owner earlier = owners().putIfAbsent(address, new Owner(netdev.node().name(), netdev.name()));
        if (earlier != null) {
            throw new InputException(
                    earlier.node + "/" + earlier.netdev + " already has the address " + address.getHostAddress());
        }
        subnets.add(prefix.network());
    }

    void release(InetAddress address) {
        owners().remove(address);
    }

    private Map<InetAddress, Owner> owners() {
        if (owners == null) {
            Map<InetAddress, Owner> all = new HashMap<>();
            for (NodeSpec node : spec.nodes()) {
                node.interfaces().forEach(netdev -> index(all, node, netdev));
                node.adapters().stream()
                        .flatMap(adapter -> adapter.ports().stream())
                        .forEach(port -> port.netdev().ifPresent(netdev -> {
                            index(all, node, netdev);
                            if (port.linkLayer() == LinkLayer.ETHERNET) {
                                all.put(
                                        GidTable.linkLocal(netdev.mac()).address(),
                                        new Owner(node.name(), netdev.name()));
                            }
                        }));
            }
            owners = all;
        }
        return owners;
    }

    private void index(Map<InetAddress, Owner> all, NodeSpec node, InterfaceSpec netdev) {
        netdev.addresses().forEach(prefix -> all.put(prefix.address(), new Owner(node.name(), netdev.name())));
        netdev.addresses().forEach(prefix -> subnets.add(prefix.network()));
    }
}
