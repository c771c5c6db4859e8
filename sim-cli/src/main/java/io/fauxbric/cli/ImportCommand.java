package io.fauxbric.cli;

import io.fauxbric.checks.Progress;
import io.fauxbric.core.base.InputException;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "import", description = "Turn recordings into one scenario file.", sortOptions = false)
final class ImportCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "FILE",
            arity = "1..*",
            description = "Output of tools, captured trees, folders and archives.")
    List<String> files = new ArrayList<>();

    @Option(
            names = {"-o", "--output"},
            paramLabel = "CLUSTER.yaml",
            description = "A file that is not there yet. Default: standard output.")
    @Nullable
    Path output;

    record Imported(Optional<String> output, Optional<String> scenario, List<String> unplaced) {}

    @Mixin
    ReportFormat format = new ReportFormat();

    @Override
    public Integer call() throws IOException {
        List<String> unplaced = new ArrayList<>();
        String yaml;
        try (var _ = Progress.of("importing")) {
            yaml = Scenarios.toYaml(files, unplaced::addAll);
        }
        Messages.complain(unplaced);
        if (output != null) {
            write(output, yaml);
        }
        Imported imported = new Imported(
                Optional.ofNullable(output).map(Path::toString),
                output == null ? Optional.of(yaml) : Optional.empty(),
                unplaced);
        format.print(
                () -> imported,
                () -> imported.scenario().stream().flatMap(String::lines).toList());
        return 0;
    }

    private static void write(Path file, String yaml) throws IOException {
        try {
            Files.writeString(file, yaml, StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw new InputException("this file is there already, and may have been edited; remove it first")
                    .at(file.toString());
        }
    }
}
