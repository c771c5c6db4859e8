package io.fauxbric.cli;

import io.fauxbric.core.base.Names;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.verbs.Freedom;
import io.fauxbric.verbs.Rule;
import io.fauxbric.verbs.device.VerbsCluster;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The options that look for the bugs that hardware hides. */
final class ScrutinyOptions {
    @Option(names = "--strict", description = "Name each misuse of verbs, and fail the run for it.")
    boolean strict;

    @Option(names = "--chaos", description = "Be as late, disorderly and lossy as a device may be, by --seed.")
    boolean chaos;

    @Option(
            names = "--except",
            paramLabel = "NAME",
            split = ",",
            description = "Leave out a rule or a freedom, such as leak or lost-datagrams.")
    List<String> exceptions = new ArrayList<>();

    void applyTo(VerbsCluster verbs) {
        Set<Rule> rules = Rule.all();
        Set<Freedom> freedoms = Freedom.all();
        List<String> known = Stream.concat(rules.stream(), freedoms.stream())
                .map(Object::toString)
                .toList();
        for (String exception : exceptions) {
            String name = exception.strip().toLowerCase(Locale.ROOT);
            if (!known.contains(name)) {
                throw Names.unknown("rule or freedom", exception, known);
            }
            rules.removeIf(rule -> rule.toString().equals(name));
            freedoms.removeIf(freedom -> freedom.toString().equals(name));
        }
        if (strict) {
            verbs.enforce(rules);
            // At once, since the program may go on to hang or crash.
            verbs.cluster()
                    .lock()
                    .run(() -> verbs.cluster().trace().overhear(entry -> {
                        if (entry instanceof TraceEntry.Misuse misuse) {
                            Messages.complain("strict: " + misuse.message());
                        }
                    }));
        }
        if (chaos) {
            verbs.take(freedoms);
        }
    }
}
