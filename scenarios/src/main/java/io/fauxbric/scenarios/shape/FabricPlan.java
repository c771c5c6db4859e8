package io.fauxbric.scenarios.shape;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.catalogue.SwitchModel;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.PortName;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A shape with its options, which makes the switches and cables of one subnet. */
public final class FabricPlan {
    static final int MOST_PORTS = 254;
    private static final int MOST_SWITCHES = 40_000;
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,4})x(\\d{1,4})(?:x(\\d{1,4}))?");

    private final Shape shape;
    private Optional<SwitchModel> model = Optional.empty();
    private String prefix = "";
    private OptionalInt radix = OptionalInt.empty();
    private OptionalInt levels = OptionalInt.empty();
    private int oversubscription = 1;
    private int rails = 1;
    private int perSwitch = 1;
    private List<Integer> size = List.of();

    public FabricPlan(Shape shape) {
        this.shape = shape;
    }

    /** Sets an option as users write it. */
    public FabricPlan set(String option, String text) {
        String key = option.toLowerCase(Locale.ROOT).replace('-', '_');
        if (!shape.options().contains(key)) {
            throw Names.unknown(Names.of(shape) + " option", option, shape.options());
        }
        switch (key) {
            case "switch" -> model = Optional.of(SwitchModel.named(text));
            case "prefix" -> prefix = text;
            case "radix" -> radix = OptionalInt.of(Numbers.inRange(text, 2, MOST_PORTS));
            case "levels" -> levels = OptionalInt.of(Numbers.inRange(text, 2, 3));
            case "oversubscription" -> oversubscription = Numbers.inRange(text, 1, MOST_PORTS - 1);
            case "rails" -> rails = Numbers.inRange(text, 1, 128);
            case "per_switch" -> perSwitch = Numbers.inRange(text, 1, MOST_PORTS - Torus.RING_PORTS);
            default -> size = size(text);
        }
        return this;
    }

    /** How many ports each node brings to a fat tree. */
    public int rails() {
        return rails;
    }

    /** How many adapter ports a torus takes. */
    public int torusPorts() {
        return size.stream().reduce(perSwitch, (a, b) -> a * b);
    }

    /** Joins these adapter ports, of which each node's are next to each other. Returns the number of cables. */
    public int addTo(ClusterBuilder cluster, List<PortName> hosts) {
        if (hosts.isEmpty()) {
            throw new InputException("there is no adapter port for this fabric to join");
        }
        Wiring wiring = new Wiring(cluster, model, prefix, cluster.port(hosts.getFirst()));
        switch (shape) {
            case FAT_TREE -> {
                OptionalInt wanted = radix.isEmpty() && model.isPresent()
                        ? OptionalInt.of(model.get().cabledPorts())
                        : radix;
                FatTree.fitting(hosts, wanted, levels, oversubscription, rails).wire(wiring, hosts);
            }
            case DRAGONFLY -> Dragonfly.wire(wiring, hosts);
            case TORUS -> Torus.wire(wiring, hosts, size, perSwitch);
        }
        return wiring.cables();
    }

    private static List<Integer> size(String text) {
        Matcher parts = SIZE.matcher(text);
        if (!parts.matches()) {
            throw new InputException("'" + text + "' is not a size, such as 4x4x4");
        }
        List<Integer> size = IntStream.rangeClosed(1, 3)
                .mapToObj(group -> Integer.valueOf(Objects.requireNonNullElse(parts.group(group), "1")))
                .toList();
        long switches = size.stream().mapToLong(each -> each).reduce(1, (a, b) -> a * b);
        if (switches < 1 || switches > MOST_SWITCHES) {
            throw new InputException("a torus has 1 to " + MOST_SWITCHES + " switches, not " + switches);
        }
        return size;
    }
}
