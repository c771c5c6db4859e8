package io.fauxbric.checks.getinfo.driver;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.scenarios.Scenario;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the driver runs.
 *
 * @param nodes the addresses that calls may name. They are numeric, and none leads to a real network.
 */
record Site(
        String name,
        Map<String, String> environment,
        List<InetAddress> nodes,
        @Nullable Bridge bridge) implements AutoCloseable {
    private static final List<InetAddress> LOOPBACK =
            List.of(InetAddress.ofLiteral("127.0.0.1"), InetAddress.ofLiteral("::1"));

    static Site thisMachine(Map<String, String> environment) {
        return new Site("this machine", environment, LOOPBACK, null);
    }

    static Site simulated(Map<String, String> inherited, Scenario scenario, @Nullable String nodeName) {
        Bridge bridge = Bridge.start(scenario.cluster(), 0);
        try {
            Cluster cluster = bridge.cluster();
            Node node = cluster.lock().call(() -> nodeName == null ? cluster.defaultNode() : cluster.node(nodeName));
            scenario.events().forEach(bridge::apply);
            Map<String, String> environment = new HashMap<>(inherited);
            bridge.configure(environment, node.name());
            Stream<Node> peer = scenario.cluster().nodes().stream()
                    .filter(other -> !other.name().equals(node.name()))
                    .limit(1)
                    .map(other -> cluster.node(other.name()));
            List<InetAddress> nodes = cluster.lock()
                    .call(() -> Stream.concat(
                                    LOOPBACK.stream(),
                                    Stream.concat(Stream.of(node), peer).flatMap(Site::fabricAddress))
                            .toList());
            return new Site("simulated node " + node.name(), environment, nodes, bridge);
        } catch (RuntimeException e) {
            bridge.close();
            throw e;
        }
    }

    /** The first IPv4 address on an adapter's port, or else on any interface. */
    private static Stream<InetAddress> fabricAddress(Node node) {
        return node.interfaces().stream()
                .sorted(Comparator.comparing(each -> each.port().isEmpty()))
                .flatMap(each -> each.addresses().stream().map(IpPrefix::address))
                .filter(address -> address instanceof Inet4Address && !address.isLoopbackAddress())
                .limit(1);
    }

    @Override
    public void close() {
        if (bridge != null) {
            bridge.close();
        }
    }
}
