package io.fauxbric.scenarios.replay;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Device;
import io.fauxbric.core.HostNames;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.Node;
import io.fauxbric.core.Port;
import io.fauxbric.core.Switch;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.core.spec.PortSpec;
import io.fauxbric.core.spec.SwitchSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds a cluster's parts by what logs call them. Anything but one match is an {@link InputException}. */
final class Parts {
    private final Cluster cluster;
    private final Optional<String> usualNode;
    private final Map<Long, List<String>> switchesByGuid = new HashMap<>();
    private final Map<Long, List<String>> portsByGuid = new HashMap<>();
    private final Map<Integer, List<String>> devicesByLid = new HashMap<>();
    private final Map<String, List<String>> nodesByHost = new HashMap<>();

    /** By the name of an adapter or an interface, the nodes that have one. */
    private final Map<String, List<String>> owners = new HashMap<>();

    Parts(Cluster cluster, Optional<String> usualNode) {
        this.cluster = cluster;
        this.usualNode = usualNode;
        for (SwitchSpec device : cluster.spec().switches()) {
            index(switchesByGuid, device.guid(), device.name());
            index(devicesByLid, device.lid(), device.name());
        }
        for (NodeSpec node : cluster.spec().nodes()) {
            index(nodesByHost, HostNames.shortName(node.name()), node.name());
            for (AdapterSpec adapter : node.adapters()) {
                String path = node.name() + "/" + adapter.name();
                index(owners, adapter.name(), node.name());
                for (int i = 0; i < adapter.ports().size(); i++) {
                    PortSpec port = adapter.ports().get(i);
                    index(portsByGuid, port.guid(), path + "/" + (i + 1));
                    index(devicesByLid, port.lid(), path);
                    port.netdev().ifPresent(netdev -> index(owners, netdev.name(), node.name()));
                }
            }
        }
    }

    Optional<Switch> findSwitch(long guid) {
        return switchesByGuid.containsKey(guid) ? Optional.of(switchWithGuid(guid)) : Optional.empty();
    }

    Switch switchWithGuid(long guid) {
        return cluster.switchNamed(only(switchesByGuid, guid, "switch has the GUID 0x%016x".formatted(guid)));
    }

    Port adapterPort(long guid) {
        return cluster.port(only(portsByGuid, guid, "port has the GUID 0x%016x".formatted(guid)));
    }

    Device deviceWithLid(int lid) {
        String name = only(devicesByLid, lid, "device has the LID " + lid);
        return name.contains("/") ? cluster.adapter(name) : cluster.switchNamed(name);
    }

    Adapter adapter(Optional<String> host, String name) {
        return node(host, name).adapter(name);
    }

    AdapterPort portOfInterface(Optional<String> host, String name) {
        NetInterface netdev = node(host, name).netInterface(name);
        return netdev.port().orElseThrow(() -> new InputException(netdev + " is not on an RDMA port"));
    }

    private Node node(Optional<String> host, String device) {
        if (host.isPresent()) {
            return cluster.node(only(nodesByHost, HostNames.shortName(host.get()), "node is named " + host.get()));
        }
        return cluster.node(usualNode.orElseGet(
                () -> only(owners, device, "node has " + device + ", and the line names no host; name it with -n")));
    }

    private static <K> void index(Map<K, List<String>> index, K key, String name) {
        index.computeIfAbsent(key, _ -> new ArrayList<>(1)).add(name);
    }

    private static <K> String only(Map<K, List<String>> index, K key, String claim) {
        List<String> found = index.getOrDefault(key, List.of());
        if (found.size() != 1) {
            throw new InputException((found.isEmpty() ? "no " : "more than one ") + claim);
        }
        return found.getFirst();
    }
}
