package io.fauxbric.testkit;

import io.fauxbric.verbs.Freedom;
import io.fauxbric.verbs.Rule;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The rules that a plan's cluster enforces, and the freedoms that it takes. */
record Scrutiny(Set<Rule> rules, Set<Freedom> freedoms) {
    static final Scrutiny NONE = new Scrutiny(Set.of(), Set.of());

    Scrutiny {
        rules = Set.copyOf(rules);
        freedoms = Set.copyOf(freedoms);
    }

    /** The same, as options of {@code fauxbric run}, each after a space. */
    String options() {
        String except = Stream.concat(leftOut(Rule.all(), rules), leftOut(Freedom.all(), freedoms))
                .collect(Collectors.joining(","));
        return (rules.isEmpty() ? "" : " --strict")
                + (freedoms.isEmpty() ? "" : " --chaos")
                + (except.isEmpty() ? "" : " --except " + except);
    }

    private static <T> Stream<String> leftOut(Set<T> all, Set<T> chosen) {
        return all.stream()
                .filter(each -> !chosen.isEmpty() && !chosen.contains(each))
                .map(String::valueOf);
    }
}
