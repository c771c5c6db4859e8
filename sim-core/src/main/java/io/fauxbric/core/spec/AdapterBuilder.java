package io.fauxbric.core.spec;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One adapter of a {@link NodeBuilder}. */
public final class AdapterBuilder {
    private static final int LONGEST_DESCRIPTION = 64;

    private final Claims claims;
    private final String name;
    private final AdapterModel model;
    private final List<PortBuilder> ports;
    private List<PciAddress> pciPath = List.of();
    private @Nullable Integer numaNode;
    private @Nullable Long nodeGuid;
    private @Nullable Long systemImageGuid;
    private @Nullable String description;

    AdapterBuilder(String name, AdapterModel model, Claims claims) {
        this.claims = claims;
        this.name = name;
        this.model = model;
        this.ports = IntStream.rangeClosed(1, model.get(Attributes.PORTS))
                .mapToObj(number -> new PortBuilder(number, model, claims))
                .toList();
    }

    public String name() {
        return name;
    }

    /** The NUMA node that it is near, or -1 for none. The default is the first. */
    public AdapterBuilder numaNode(int numaNode) {
        this.numaNode = numaNode;
        return this;
    }

    /** The bridges from the root bus down, and last the adapter itself. */
    public AdapterBuilder pciPath(List<PciAddress> path) {
        if (!path.isEmpty()) {
            claims.slot(path.getLast(), this);
        }
        this.pciPath = List.copyOf(path);
        return this;
    }

    public AdapterBuilder nodeGuid(long guid) {
        this.nodeGuid = guid;
        return this;
    }

    public AdapterBuilder systemImageGuid(long guid) {
        this.systemImageGuid = guid;
        return this;
    }

    public AdapterBuilder description(String description) {
        this.description = checkDescription(description);
        return this;
    }

    static String checkDescription(String description) {
        if (description.getBytes(StandardCharsets.UTF_8).length > LONGEST_DESCRIPTION) {
            throw new InputException("a node description has at most " + LONGEST_DESCRIPTION + " bytes");
        }
        return description;
    }

    public PortBuilder port(int number) {
        if (number < 1 || number > ports.size()) {
            throw new InputException(name + " has " + (ports.size() == 1 ? "only port 1" : "ports 1 to " + ports.size())
                    + ", not " + number);
        }
        return ports.get(number - 1);
    }

    public List<PortBuilder> ports() {
        return ports;
    }

    void reserve(NodeSlots slots) {
        if (!pciPath.isEmpty()) {
            slots.reserve(pciPath.getLast());
        }
        ports.forEach(port -> port.reserve(slots));
    }

    AdapterSpec build(String usualDescription, NodeSlots slots, Assigner assigner) {
        long guid = nodeGuid != null ? nodeGuid : assigner.guid(model.get(Attributes.OUI));
        int near = numaNode != null ? numaNode : slots.firstNumaNode();
        // Adapters whose ports follow the node GUID put the system image GUID after two ports.
        long image =
                systemImageGuid != null ? systemImageGuid : guid + (model.get(Attributes.PORT_GUID_OFFSET) ? 3 : 0);
        return new AdapterSpec(
                name,
                model,
                pciPath.isEmpty() ? slots.slot(near) : pciPath,
                near,
                guid,
                image,
                Objects.requireNonNullElse(description, usualDescription),
                ports.stream().map(port -> port.build(guid, slots, assigner)).toList());
    }
}
