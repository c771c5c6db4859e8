package io.fauxbric.checks.verbs;

import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Stream;

/**
 * What to compare.
 *
 * @param gidIndex the port's GID to use; by default RoCE v2 over IPv4, or else the first
 * @param cases runs those cases of the suite whose names hold this text; empty for none
 * @param first the index of the first sequence
 */
public record Plan(int port, OptionalInt gidIndex, Optional<String> cases, long seed, int first, int sequences) {
    List<String> arguments() {
        return Stream.of(port, gidIndex.orElse(-1), cases.isPresent(), cases.orElse(""), seed, first, sequences)
                .map(String::valueOf)
                .toList();
    }

    static Plan of(List<String> arguments) {
        int gidIndex = Integer.parseInt(arguments.get(1));
        return new Plan(
                Integer.parseInt(arguments.get(0)),
                gidIndex < 0 ? OptionalInt.empty() : OptionalInt.of(gidIndex),
                Optional.of(arguments.get(3)).filter(_ -> Boolean.parseBoolean(arguments.get(2))),
                Long.parseLong(arguments.get(4)),
                Integer.parseInt(arguments.get(5)),
                Integer.parseInt(arguments.get(6)));
    }
}
