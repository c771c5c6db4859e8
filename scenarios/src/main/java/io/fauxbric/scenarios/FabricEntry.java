package io.fauxbric.scenarios;

import io.fauxbric.core.base.Names;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.scenarios.shape.FabricPlan;
import io.fauxbric.scenarios.shape.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads one entry under {@code fabrics}: a shape, its options and the ports that it joins. */
final class FabricEntry {
    private FabricEntry() {}

    static void add(YamlValue entry, ClusterBuilder cluster) {
        Fields fields = entry.isMapping() ? entry.fields("fabric", keys()) : new Fields(Map.of("shape", entry));
        FabricPlan plan = new FabricPlan(fields.get("shape")
                .orElseThrow(() -> entry.error("a fabric needs a shape: fat-tree, dragonfly or torus"))
                .as(text -> Names.constant(Shape.class, "shape", text)));
        fields.values().forEach((key, value) -> {
            if (!key.equals("shape") && !key.equals("ports")) {
                value.as(text -> plan.set(key, text));
            }
        });
        List<PortName> ports = new ArrayList<>();
        for (YamlValue range : fields.items("ports")) {
            for (String name : range.names()) {
                PortName port = range.blame(() -> PortName.parse(name));
                range.blame(() -> cluster.port(port));
                ports.add(port);
            }
        }
        entry.spend(
                entry.blame(() -> plan.addTo(cluster, fields.get("ports").isPresent() ? ports : freePorts(cluster))));
    }

    private static List<String> keys() {
        return Stream.concat(
                        Stream.of("shape", "ports"),
                        Arrays.stream(Shape.values()).flatMap(shape -> shape.options().stream()))
                .toList();
    }

    /** Those on the link layer of the first, so that the next fabric gets those on another. */
    private static List<PortName> freePorts(ClusterBuilder cluster) {
        return cluster.freePorts().values().stream().findFirst().orElse(List.of());
    }
}
