package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A value in a YAML file. Whatever goes wrong in using it is reported with its line. */
record YamlValue(YamlFile file, Node node) {
    /** One key of a mapping, and its value. */
    record Pair(YamlValue key, YamlValue value) {}

    String place() {
        return file.place(node.getStartMark());
    }

    InputException error(String message) {
        return new InputException(message).at(place());
    }

    boolean isMapping() {
        return node instanceof MappingNode;
    }

    /** Whether nothing is written here, in any of YAML's spellings. */
    boolean isEmpty() {
        return node instanceof ScalarNode scalar
                && scalar.isPlain()
                && List.of("", "~", "null").contains(scalar.getValue());
    }

    String text() {
        if (!(node instanceof ScalarNode scalar)) {
            throw error("expected a single value, not " + (isMapping() ? "keys and values" : "a list"));
        }
        return scalar.getValue();
    }

    /** Reads the text. {@code parser} must use no other value, or a mistake would get two places. */
    <T> T as(Function<String, T> parser) {
        String text = text();
        try {
            return parser.apply(text);
        } catch (InputException e) {
            throw e.at(place());
        }
    }

    int number(int least, int most) {
        return as(text -> Numbers.inRange(text, least, most));
    }

    /** The numbers of a list such as {@code 1-18,40}. */
    List<Integer> numbers(int least, int most) {
        List<Integer> numbers = as(text -> HostRange.expand("[" + text + "]").stream()
                .map(each -> Numbers.inRange(each, least, most))
                .toList());
        spend(numbers.size() / 4);
        return numbers;
    }

    boolean flag() {
        return switch (text().toLowerCase(Locale.ROOT)) {
            case "true", "yes" -> true;
            case "false", "no" -> false;
            default -> throw error("'" + text() + "' is neither true nor false");
        };
    }

    /** Runs a step whose mistakes are this value's fault. */
    <T> T blame(Supplier<T> step) {
        try {
            return step.get();
        } catch (InputException e) {
            throw e.at(place());
        }
    }

    /** Counts what this value stands for towards the file's limit. */
    void spend(long values) {
        file.spend(values, node.getStartMark());
    }

    /** The names that a host range stands for. */
    List<String> names() {
        List<String> names = as(HostRange::expand);
        spend(names.size());
        return names;
    }

    /** A list's items. Anything else is a list of one. */
    List<YamlValue> items() {
        if (node instanceof SequenceNode sequence) {
            spend(sequence.getValue().size());
            return sequence.getValue().stream()
                    .map(item -> new YamlValue(file, item))
                    .toList();
        }
        return isEmpty() ? List.of() : List.of(this);
    }

    /** A mapping whose keys are the user's own, such as names or paths. */
    List<Pair> pairs() {
        if (isEmpty()) {
            return List.of();
        }
        if (!(node instanceof MappingNode mapping)) {
            throw error("expected lines of 'key: value', not "
                    + (node instanceof ScalarNode ? "a single value" : "a list"));
        }
        spend(mapping.getValue().size());
        Set<String> seen = new HashSet<>();
        List<Pair> pairs = new ArrayList<>();
        for (NodeTuple tuple : mapping.getValue()) {
            YamlValue key = new YamlValue(file, tuple.getKeyNode());
            if (!seen.add(key.text())) {
                throw key.error("the key '" + key.text() + "' is given twice");
            }
            pairs.add(new Pair(key, new YamlValue(file, tuple.getValueNode())));
        }
        return pairs;
    }

    /** A mapping with only these keys, which may be written in any letter case and with {@code -} for {@code _}. */
    Fields fields(String kind, Collection<String> keys) {
        Map<String, YamlValue> values = new LinkedHashMap<>();
        for (Pair pair : pairs()) {
            String key = pair.key().text().toLowerCase(Locale.ROOT).replace('-', '_');
            if (!keys.contains(key)) {
                throw Names.unknown(kind + " key", pair.key().text(), keys)
                        .at(pair.key().place());
            }
            if (values.put(key, pair.value()) != null) {
                throw pair.key().error("the key '" + key + "' is given twice");
            }
        }
        return new Fields(values);
    }
}
