package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.scenarios.shape.FabricPlan;
import io.fauxbric.scenarios.shape.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A family of scenarios that need no file, written as a name and arguments with colons between. */
public final class BuiltIn {

    private static final int MOST_NODES = 40_000;
    private static final List<BuiltIn> ALL = List.of(
            new BuiltIn(
                    "pair[:MODEL]",
                    "pair",
                    "node1 and node2 on one switch; MODEL is an adapter model, or roce",
                    (cluster, arguments) -> star(cluster, 2, arguments)),
            new BuiltIn(
                    "star:N[:MODEL]",
                    "star:4",
                    "node1 to nodeN on one switch",
                    (cluster, arguments) -> star(
                            cluster,
                            Numbers.inRange(arguments.getFirst(), 1, MOST_NODES),
                            arguments.subList(1, arguments.size()))),
            new BuiltIn(
                    "fat-tree:HOSTS[:OPTION]...",
                    "fat-tree:16",
                    "two or three levels; OPTION is MODEL, switch=, radix=, levels=, oversubscription= or rails=",
                    (cluster, arguments) -> shaped(cluster, Shape.FAT_TREE, arguments)),
            new BuiltIn(
                    "dragonfly:NODES[:OPTION]...",
                    "dragonfly:72",
                    "fully connected groups of switches; OPTION is MODEL or switch=",
                    (cluster, arguments) -> shaped(cluster, Shape.DRAGONFLY, arguments)),
            new BuiltIn(
                    "torus:XxYxZ[:OPTION]...",
                    "torus:4x4x4",
                    "rings of switches, with a node on each; OPTION is MODEL, switch= or per_switch=",
                    (cluster, arguments) -> shaped(cluster, Shape.TORUS, arguments)));

    private final String syntax;
    private final String example;
    private final String summary;
    private final BiConsumer<ClusterBuilder, List<String>> generator;

    private BuiltIn(String syntax, String example, String summary, BiConsumer<ClusterBuilder, List<String>> generator) {
        this.syntax = syntax;
        this.example = example;
        this.summary = summary;
        this.generator = generator;
    }

    public static List<BuiltIn> all() {
        return ALL;
    }

    /** How it is written, with optional arguments in brackets. */
    public String syntax() {
        return syntax;
    }

    /** A valid name with only the required arguments. */
    public String example() {
        return example;
    }

    public String summary() {
        return summary;
    }

    static Optional<BuiltIn> named(String source) {
        String name = words(source).getFirst();
        return ALL.stream()
                .filter(builtIn -> words(builtIn.example).getFirst().equalsIgnoreCase(name))
                .findFirst();
    }

    void addTo(Draft draft, String source) {
        List<String> words = words(source);
        try {
            if (words.size() < words(example).size()
                    || (words.size() > words(syntax).size() && !syntax.endsWith("..."))) {
                throw new InputException("write it as " + syntax);
            }
            generator.accept(draft.cluster(), words.subList(1, words.size()));
        } catch (InputException e) {
            throw e.at("scenario '" + source + "'");
        }
    }

    private static List<String> words(String source) {
        return List.of(source.split(":", -1));
    }

    private static void star(ClusterBuilder cluster, int nodes, List<String> optionalModel) {
        if (isCray(optionalModel)) {
            CrayMachines.smallest(cluster, Catalogue.adapter(optionalModel.getFirst()), nodes);
        } else {
            addNodes(cluster, nodes, optionalModel, 1);
        }
    }

    private static boolean isCray(List<String> words) {
        return words.stream().anyMatch(word -> Catalogue.CRAY_ADAPTERS.contains(word.toLowerCase(Locale.ROOT)));
    }

    /** The first argument is the size. Of the others, one without a {@code =} is the adapter model. */
    private static void shaped(ClusterBuilder cluster, Shape shape, List<String> arguments) {
        if (isCray(arguments)) {
            CrayMachines.shaped(cluster, shape, arguments);
            return;
        }
        FabricPlan plan = new FabricPlan(shape);
        List<String> models = new ArrayList<>();
        for (String argument : arguments.subList(1, arguments.size())) {
            String[] option = argument.split("=", 2);
            if (option.length == 2) {
                plan.set(option[0], option[1]);
            } else {
                models.add(argument);
            }
        }
        if (models.size() > 1) {
            throw new InputException("give one adapter model, and other options as NAME=VALUE");
        }
        int nodes = shape == Shape.TORUS
                ? plan.set("size", arguments.getFirst()).torusPorts()
                : Numbers.inRange(arguments.getFirst(), 1, MOST_NODES);
        if ((long) nodes * plan.rails() > MOST_NODES) {
            throw new InputException("a generated fabric has at most " + MOST_NODES + " adapters");
        }
        plan.addTo(cluster, addNodes(cluster, nodes, models, plan.rails()));
    }

    /** Returns each adapter's first port. */
    private static List<PortName> addNodes(
            ClusterBuilder cluster, int nodes, List<String> optionalModel, int adapters) {
        String name = optionalModel.isEmpty() ? Catalogue.DEFAULT_ADAPTER : optionalModel.getFirst();
        AdapterModel model = Catalogue.adapter(name.equalsIgnoreCase("roce") ? Catalogue.DEFAULT_ROCE_ADAPTER : name);
        List<PortName> ports = new ArrayList<>();
        for (int i = 1; i <= nodes; i++) {
            NodeBuilder node = cluster.node("node" + i);
            for (int j = 0; j < adapters; j++) {
                ports.add(new PortName(node.name() + "/" + node.adapter(model).name(), 1));
            }
        }
        return ports;
    }
}
