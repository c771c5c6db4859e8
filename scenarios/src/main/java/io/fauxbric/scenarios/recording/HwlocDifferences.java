package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.facts.Survey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What {@code hwloc-diff} wrote. The topology that a difference refers to may be in a file that is read later. */
final class HwlocDifferences {
    private static final int MOST_ELEMENTS = Recordings.MOST_TEXT_BYTES / 8;

    private final Map<String, XmlElement> references = new HashMap<>();
    private final List<XmlElement> differences = new ArrayList<>();

    void add(XmlElement difference) {
        differences.add(difference);
    }

    void addReference(String file, XmlElement topology) {
        references.put(fileName(file), topology);
    }

    /** Adds the host that each difference describes. */
    void addTo(Survey survey) {
        long elements = 0;
        for (XmlElement difference : differences) {
            XmlElement reference = references.get(fileName(difference.get("refname")));
            if (reference == null) {
                throw new InputException(
                                "this is a difference from '" + difference.get("refname") + "'; give that file too")
                        .at(difference.place());
            }
            elements += reference.all().size();
            if (elements > MOST_ELEMENTS) {
                throw new InputException("the differences come to more than " + MOST_ELEMENTS + " XML elements")
                        .at(difference.place());
            }
            HwlocHost.read(patch(reference, difference), survey);
        }
    }

    private static String fileName(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }

    /** The topology that a difference describes. Each change names its old value, and an object by its place. */
    private static XmlElement patch(XmlElement reference, XmlElement difference) {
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
