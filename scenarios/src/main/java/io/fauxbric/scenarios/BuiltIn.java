package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/** A family of scenarios that need no file, written as a name and arguments with colons between. */
public final class BuiltIn {
    private static final String ROCE_MODEL = "connectx-6-dx";
    private static final int MOST_STAR_NODES = 40_000;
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
                            Numbers.inRange(arguments.getFirst(), 1, MOST_STAR_NODES),
                            arguments.subList(1, arguments.size()))));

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
                    || words.size() > words(syntax).size()) {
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
        String name = optionalModel.isEmpty() ? Catalogue.DEFAULT_ADAPTER : optionalModel.getFirst();
        AdapterModel model = Catalogue.adapter(name.equalsIgnoreCase("roce") ? ROCE_MODEL : name);
        for (int i = 1; i <= nodes; i++) {
            cluster.node("node" + i).adapter(model);
        }
    }
}
