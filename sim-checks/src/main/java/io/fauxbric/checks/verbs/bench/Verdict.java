package io.fauxbric.checks.verbs.bench;

import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** How what a device did in one step compares with what was expected. */
public sealed interface Verdict {
    /** It did as expected, but for these departures. */
    record Accepted(List<Departure> departures) implements Verdict {
        /** Whether the device is now in another state than expected, so that comparing cannot go on. */
        public boolean diverges() {
            return departures.stream().anyMatch(Departure::diverges);
        }
    }

    record Differs(List<String> expected, List<String> found) implements Verdict {
        /** The same for differences of one kind, whatever the ids and sizes. */
        public String signature() {
            return Stream.concat(
                            expected.stream()
                                    .filter(fact -> !found.contains(fact))
                                    .map(fact -> "-" + fact),
                            found.stream()
                                    .filter(fact -> !expected.contains(fact))
                                    .map(fact -> "+" + fact))
                    .map(fact -> fact.replaceAll("\\b[a-c]\\b|-?\\d+", ""))
                    .filter(fact -> !fact.matches(".*(FLUSHED|notified|solicited)"))
                    .sorted()
                    .distinct()
                    .collect(Collectors.joining());
        }
    }
}
