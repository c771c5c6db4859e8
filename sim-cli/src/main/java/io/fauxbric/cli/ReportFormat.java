package io.fauxbric.cli;

import java.util.List;
import java.util.function.Supplier;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** How a command prints what it has found: for people, or as one JSON document. */
final class ReportFormat {
    @Spec(Spec.Target.MIXEE)
    CommandSpec command = CommandSpec.create();

    @Option(names = "--json", description = "Print one JSON document in place of the text.")
    boolean json;

    /** Works out only the form that was asked for. The record's components are the document's fields. */
    void print(Supplier<? extends Record> findings, Supplier<List<String>> text) {
        if (json) {
            System.out.writeBytes(JsonDocument.of(command.qualifiedName("-"), findings.get()));
        } else {
            text.get().forEach(System.out::println);
        }
    }
}
