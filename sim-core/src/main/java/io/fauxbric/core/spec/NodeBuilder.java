package io.fauxbric.core.spec;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One node of a {@link ClusterBuilder}. */
public final class NodeBuilder {
    private static final int MAX_ADAPTERS = 128;
    /** A locally administered MAC prefix, for the management interface. */
    private static final long MANAGEMENT_MAC = 0x0200_0000_0000L;

    private final Claims claims;
    private final String name;
    private final List<AdapterBuilder> adapters = new ArrayList<>();
    private final Map<String, FileSpec> overrides = new LinkedHashMap<>();
    private Machine machine = Machine.DEFAULT;
    private Map<String, FileSpec> captured = Map.of();
    private long memlockBytes = NodeSpec.UNLIMITED;
    private @Nullable IpPrefix address;

    NodeBuilder(String name, Claims claims) {
        this.claims = claims;
        this.name = name;
    }

    public String name() {
        return name;
    }

    public NodeBuilder machine(Machine machine) {
        this.machine = machine;
        return this;
    }

    public NodeBuilder memlockBytes(long bytes) {
        this.memlockBytes = bytes;
        return this;
    }

    /** The management address, which the node's host name resolves to. */
    public NodeBuilder address(IpPrefix address) {
        claims.address(address, this);
        this.address = address;
        return this;
    }

    public NodeBuilder captured(Map<String, FileSpec> tree) {
        this.captured = tree;
        return this;
    }

    public NodeBuilder override(String path, FileSpec file) {
        overrides.put(FileSpec.checkPath(path), file);
        return this;
    }

    /** Adds an adapter with the kernel's next name for its driver. */
    public AdapterBuilder adapter(AdapterModel model) {
        String prefix = model.get(Attributes.NAME_PREFIX);
        return adapter(
                IntStream.iterate(0, i -> i + 1)
                        .mapToObj(i -> prefix + i)
                        .filter(free -> find(free).isEmpty())
                        .findFirst()
                        .orElseThrow(),
                model);
    }

    public AdapterBuilder adapter(String adapterName, AdapterModel model) {
        if (find(ClusterBuilder.checkName(adapterName)).isPresent()) {
            throw new InputException(name + " has two adapters named " + adapterName);
        }
        if (adapters.size() == MAX_ADAPTERS) {
            throw new InputException("a node has at most " + MAX_ADAPTERS + " adapters");
        }
        if (model.isCray() && !adapters.isEmpty()) {
            throw new InputException("a node has one Cray NIC, and it is the first adapter");
        }
        AdapterBuilder adapter = new AdapterBuilder(adapterName, model, claims);
        adapters.add(adapter);
        return adapter;
    }

    AdapterBuilder adapterNamed(String adapterName) {
        return find(adapterName)
                .orElseThrow(() -> Names.unknown(
                        "adapter of " + name,
                        adapterName,
                        adapters.stream().map(AdapterBuilder::name).toList()));
    }

    public List<AdapterBuilder> adapters() {
        return Collections.unmodifiableList(adapters);
    }

    private Optional<AdapterBuilder> find(String adapterName) {
        for (AdapterBuilder adapter : adapters) {
            if (adapter.name().equals(adapterName)) {
                return Optional.of(adapter);
            }
        }
        return Optional.empty();
    }

    void reserve(Assigner assigner) {
        if (address != null) {
            assigner.reserve(address);
        }
        adapters.forEach(adapter -> adapter.ports().forEach(port -> port.reserve(assigner)));
    }

    NodeSpec build(Assigner assigner) {
        NodeSlots slots = new NodeSlots(name, machine, captured.keySet());
        adapters.forEach(adapter -> adapter.reserve(slots));
        IpPrefix own = address != null ? address : assigner.managementAddress();
        long mac = MANAGEMENT_MAC | (Gid.of(own.address()).interfaceId() & 0xffff_ffffL);
        InterfaceSpec management = new InterfaceSpec(slots.managementInterface(), mac, 1500, List.of(own));
        List<AdapterSpec> specs = IntStream.range(0, adapters.size())
                .mapToObj(i -> adapters.get(i).build(name + " HCA-" + (i + 1), slots, assigner))
                .toList();
        return new NodeSpec(
                name,
                machine,
                specs,
                // A Cray's compute node has only the high-speed network.
                address == null && !specs.isEmpty() && specs.getFirst().model().isCray()
                        ? List.of()
                        : List.of(management),
                memlockBytes,
                captured,
                Collections.unmodifiableMap(new LinkedHashMap<>(overrides)));
    }
}
