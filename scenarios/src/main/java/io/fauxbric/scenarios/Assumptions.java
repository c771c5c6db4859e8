package io.fauxbric.scenarios;

import io.fauxbric.core.facts.Evidence;
import io.fauxbric.core.spec.Cable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Tells a writer which values of an imported cluster were recorded, and marks the others. */
record Assumptions(Optional<Evidence> evidence) {
    /** The key that lists an entry's assumed keys, and the word that ends an assumed cable. Readers pass over both. */
    static final String MARK = "assumed";

    private static final Set<String> NOT_VALUES = Set.of("adapters", "port", "captured", "counters", "cabled");

    String heading() {
        return evidence.isEmpty() ? "" : """
                # Imported from recordings. The keys that an 'assumed' lists were not in them, and nor was anything that is
                # left out here: it comes from the catalogue and the defaults. With no 'cables', the switches are assumed too.
                """;
    }

    Set<String> recordedKeys(String path) {
        return evidence.map(known -> known.recordedKeys(path)).orElse(Set.of());
    }

    /** Adds the mark to the entry of a node, an adapter, a port or a switch. A node's or a switch's name is its key. */
    void mark(Map<String, Object> entry, String path) {
        Set<String> recorded = recordedKeys(path);
        List<String> assumed = Stream.concat(
                        path.contains("/") ? Stream.empty() : Stream.of("name"), entry.keySet().stream())
                .filter(key -> !recorded.contains(key) && !NOT_VALUES.contains(key) && !QuirksEntry.KEYS.contains(key))
                .toList();
        if (evidence.isPresent() && !assumed.isEmpty()) {
            entry.put(MARK, assumed);
        }
    }

    String suffix(Cable cable) {
        return cable.rate().map(rate -> " " + rate).orElse("")
                + evidence.filter(known -> !known.isRecorded(cable))
                        .map(_ -> " " + MARK)
                        .orElse("");
    }
}
