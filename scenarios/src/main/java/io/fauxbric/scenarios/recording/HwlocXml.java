package io.fauxbric.scenarios.recording;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds hwloc's XML in a file: whole topologies, and the differences from one that {@code hwloc-diff} writes. */
final class HwlocXml implements ToolReader {
    private static final Pattern START =
            Pattern.compile("(?:<\\?xml[^>]*+>\\s*+)?(?:<!DOCTYPE[^>]*+>\\s*+)?<topology(?:diff)?(?:[\\s>]|$)");

    private final Consumer<XmlElement> documents;
    private final List<List<Line>> found = new ArrayList<>();

    HwlocXml(Consumer<XmlElement> documents) {
        this.documents = documents;
    }

    @Override
    public boolean startsAt(Line line) {
        return line.startsWith(START);
    }

    @Override
    public void read(Line line) {
        if (startsAt(line)) {
            found.add(new ArrayList<>());
        }
        found.getLast().add(line);
    }

    @Override
    public boolean takesLongLines() {
        return true;
    }

    @Override
    public void finish() {
        found.forEach(lines -> documents.accept(XmlElement.parse(lines)));
    }

    /** The topology that a difference describes. Each change names its old value, and an object by its place. */
    static XmlElement patch(XmlElement reference, XmlElement difference) {
        XmlElement topology = reference.copy(difference.place());
        List<XmlElement> objects = topology.all().stream()
                .filter(element -> element.tag().equals("object"))
                .toList();
        Map<String, List<XmlElement>> byType =
                objects.stream().collect(Collectors.groupingBy(object -> object.get("type")));
        difference.children("diff").forEach(change -> {
            int index = change.read("obj_index", Values::code).orElse(0);
            // Depths differ from version to version, so the old value tells which kind of object is meant.
            Stream.of("Machine", "NUMANode", "OSDev")
                    .map(type -> byType.getOrDefault(type, List.of()))
                    .filter(level -> index < level.size())
                    .forEach(level -> apply(change, level.get(index)));
        });
        return topology;
    }

    private static void apply(XmlElement change, XmlElement object) {
        String old = change.get("obj_attr_oldvalue");
        String now = change.get("obj_attr_newvalue");
        switch (change.get("obj_attr_type")) {
            case "0" -> object.attributes().replace("local_memory", old, now);
            case "1" -> object.attributes().replace("name", old, now);
            default ->
                object.children("info")
                        .filter(info -> info.get("name").equals(change.get("obj_attr_name")))
                        .forEach(info -> info.attributes().replace("value", old, now));
        }
    }
}
