package io.fauxbric.core.catalogue;

import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Speed;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;

/**
 * A switch chip of the catalogue.
 *
 * @param ports how many it reports
 * @param cabledPorts how many take a cable; the one after them leads to a built-in aggregation node
 * @param assumed the keys whose values were not seen in a real fabric
 */
public record SwitchModel(
        String name,
        String title,
        int vendorId,
        int deviceId,
        int ports,
        int cabledPorts,
        LinkRate rate,
        Set<String> assumed) {
    private static final List<SwitchModel> ALL = ((Map<?, ?>) Catalogue.readFile("switches"))
            .entrySet().stream()
                    .map(entry -> read(String.valueOf(entry.getKey()), (Map<?, ?>) entry.getValue()))
                    .toList();

    /** Every model, oldest first. */
    public static List<SwitchModel> all() {
        return ALL;
    }

    public static SwitchModel named(String name) {
        return ALL.stream()
                .filter(model -> model.name.equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> Names.unknown(
                        "switch model",
                        name,
                        ALL.stream().map(SwitchModel::name).toList()));
    }

    /** The oldest model that runs at this speed. */
    public static SwitchModel forSpeed(Speed speed) {
        return ALL.stream()
                .filter(model -> model.rate.speed().compareTo(speed) >= 0)
                .findFirst()
                .orElseThrow();
    }

    private static SwitchModel read(String name, Map<?, ?> groups) {
        Map<String, String> assumed = group(groups, Provenance.ASSUMED);
        Map<String, String> values = new HashMap<>(assumed);
        values.putAll(group(groups, Provenance.RECORDED));
        Function<String, String> value = key -> Objects.requireNonNull(values.get(key), key);
        int ports = Integer.parseInt(value.apply("ports"));
        return new SwitchModel(
                name,
                value.apply("title"),
                Integer.decode(value.apply("vendor_id")),
                Integer.decode(value.apply("device_id")),
                ports,
                ports - Integer.parseInt(values.getOrDefault("internal_ports", "0")),
                LinkRate.parse(value.apply("rate")),
                Set.copyOf(assumed.keySet()));
    }

    private static Map<String, String> group(Map<?, ?> groups, Provenance provenance) {
        Map<String, String> values = new HashMap<>();
        if (groups.get(Names.of(provenance)) instanceof Map<?, ?> group) {
            group.forEach((key, value) -> values.put(String.valueOf(key), String.valueOf(value)));
        }
        return values;
    }
}
