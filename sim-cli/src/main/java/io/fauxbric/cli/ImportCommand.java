package io.fauxbric.cli;

import io.fauxbric.core.base.InputException;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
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

    @Override
    public Integer call() throws IOException {
        String yaml = Scenarios.toYaml(files, Main::complain);
        if (output == null) {
            System.out.print(yaml);
            return 0;
        }
        try {
            Files.writeString(output, yaml, StandardOpenOption.CREATE_NEW);
        } catch (FileAlreadyExistsException e) {
            throw new InputException("this file is there already, and may have been edited; remove it first")
                    .at(output.toString());
        }
        return 0;
    }
}
