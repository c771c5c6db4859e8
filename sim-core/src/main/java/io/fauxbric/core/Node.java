package io.fauxbric.core;

import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.InterfaceSpec;
import io.fauxbric.core.spec.NodeSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A running host. */
public final class Node {
    private static final InterfaceSpec LOOPBACK =
            new InterfaceSpec("lo", 0, 65536, List.of(IpPrefix.parse("127.0.0.1/8")));

    private final Cluster cluster;
    private final NodeSpec spec;
    private final List<Adapter> adapters = new ArrayList<>();
    private final List<NetInterface> interfaces = new ArrayList<>();
    private final Map<String, FileSpec> overrides;
    private int layoutVersion;
    private boolean powered = true;

    Node(Cluster cluster, NodeSpec spec) {
        this.cluster = cluster;
        this.spec = spec;
        this.overrides = new LinkedHashMap<>(spec.overrides());
        addInterface(LOOPBACK, NetInterface.Kind.LOOPBACK, null);
        spec.interfaces().forEach(each -> addInterface(each, NetInterface.Kind.ETHERNET, null));
        int firstPortIndex = 0;
        for (AdapterSpec adapter : spec.adapters()) {
            adapters.add(new Adapter(this, adapter, adapters.size(), firstPortIndex));
            firstPortIndex += adapter.ports().size();
        }
    }

    NetInterface addInterface(InterfaceSpec added, NetInterface.Kind kind, @Nullable AdapterPort port) {
        NetInterface created = new NetInterface(this, added, interfaces.size() + 1, kind, port);
        interfaces.add(created);
        return created;
    }

    public Cluster cluster() {
        return cluster;
    }

    public NodeSpec spec() {
        return spec;
    }

    public String name() {
        return spec.name();
    }

    /** Its Gemini or Aries NIC, unless that has been removed. */
    public Optional<Adapter> crayNic() {
        return adapters.stream()
                .filter(each -> each.isPresent() && each.model().isCray())
                .findFirst();
    }

    /** The verbs adapters that have not been removed. */
    public List<Adapter> adapters() {
        return adapters.stream()
                .filter(each -> each.isPresent() && !each.model().isCray())
                .toList();
    }

    /** Every adapter that it started with, of any kind. */
    public List<Adapter> installed() {
        return List.copyOf(adapters);
    }

    /** The ports of the adapters that have not been removed. */
    public List<AdapterPort> ports() {
        return adapters().stream().flatMap(adapter -> adapter.ports().stream()).toList();
    }

    public boolean hasPower() {
        return powered;
    }

    /** Takes every link of its adapters down, or lets them train again. */
    public void setPowered(boolean now) {
        Port.changeLinks(
                adapters.stream()
                        .filter(Adapter::isPresent)
                        .flatMap(adapter -> adapter.ports().stream())
                        .toList(),
                () -> powered = now);
    }

    /** An adapter by name, even a removed one. */
    public Adapter adapter(String name) {
        for (Adapter adapter : adapters) {
            if (adapter.name().equals(name)) {
                return adapter;
            }
        }
        throw Names.unknown(
                "adapter of " + name(),
                name,
                adapters.stream().map(Adapter::name).toList());
    }

    /** Loopback, the management interface, then those of the ports of present adapters. */
    public List<NetInterface> interfaces() {
        return interfaces.stream().filter(NetInterface::isPresent).toList();
    }

    public NetInterface netInterface(String name) {
        return interfaces.stream()
                .filter(each -> each.name().equals(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "interface of " + name(),
                        name,
                        interfaces.stream().map(NetInterface::name).toList()));
    }

    /** The files that the scenario and events have replaced, oldest first. */
    public Map<String, FileSpec> overrides() {
        return Collections.unmodifiableMap(overrides);
    }

    public void override(String path, FileSpec file) {
        overrides.remove(FileSpec.checkPath(path));
        overrides.put(path, file);
        layoutChanged();
    }

    /** Rises whenever files may have appeared in or left the node's tree. */
    public int layoutVersion() {
        return layoutVersion;
    }

    void layoutChanged() {
        layoutVersion++;
    }

    @Override
    public String toString() {
        return name();
    }
}
