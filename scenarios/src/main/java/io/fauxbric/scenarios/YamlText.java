package io.fauxbric.scenarios;

import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.lowlevel.Present;
import org.snakeyaml.engine.v2.api.lowlevel.Serialize;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** Lays maps, lists and values out as people write scenarios: the small things on one line. */
final class YamlText {
    /** The top, the nodes and a node's settings have a line for each key. */
    private static final int BLOCK_LEVELS = 3;

    private static final DumpSettings SETTINGS = DumpSettings.builder()
            .setSchema(new FailsafeSchema())
            .setSplitLines(false)
            .setWidth(Integer.MAX_VALUE)
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .build();

    /** A list with a line for each item. */
    record Lines(List<String> lines) {}

    private YamlText() {}

    static String of(Map<String, Object> top) {
        return new Present(SETTINGS)
                .emitToString(new Serialize(SETTINGS).serializeOne(node(top, 0)).iterator());
    }

    private static Node node(Object value, int level) {
        return switch (value) {
            case Lines(List<String> lines) -> sequence(lines, level, true);
            case List<?> items -> sequence(items, level, items.stream().anyMatch(Map.class::isInstance));
            case Map<?, ?> entries -> {
                boolean paths =
                        entries.keySet().stream().anyMatch(key -> key.toString().startsWith("/"));
                yield new MappingNode(
                        Tag.MAP,
                        entries.entrySet().stream()
                                .map(entry ->
                                        new NodeTuple(node(entry.getKey(), level), node(entry.getValue(), level + 1)))
                                .toList(),
                        level < BLOCK_LEVELS || paths || isLong(entries, level) ? FlowStyle.BLOCK : FlowStyle.FLOW);
            }
            default -> {
                String text = value.toString();
                boolean quoted =
                        List.of("", "~", "null").contains(text) || text.chars().anyMatch(c -> c < ' ' || c > '~');
                yield new ScalarNode(Tag.STR, text, quoted ? ScalarStyle.DOUBLE_QUOTED : ScalarStyle.PLAIN);
            }
        };
    }

    /** A machine that lists its CPUs, and an imported adapter. */
    private static boolean isLong(Map<?, ?> entries, int level) {
        return entries.keySet().stream()
                .anyMatch(key -> key.equals("cpus")
                        || (level == BLOCK_LEVELS + 1 && key.equals(Assumptions.MARK))
                        || (level == BLOCK_LEVELS + 1 && key.equals("node_guid")));
    }

    private static Node sequence(List<?> items, int level, boolean block) {
        return new SequenceNode(
                Tag.SEQ,
                items.stream().map(item -> node(item, level + 1)).toList(),
                block ? FlowStyle.BLOCK : FlowStyle.FLOW);
    }
}
