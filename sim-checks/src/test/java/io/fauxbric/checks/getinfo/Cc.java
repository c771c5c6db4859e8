package io.fauxbric.checks.getinfo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Compiles and runs C against the system's libfabric headers. */
final class Cc {
    record Output(int status, String text) {}

    private Cc() {}

    static void assumeHeaders() {
        assumeTrue(Files.exists(Path.of("/usr/include/rdma/fabric.h")), "libfabric's headers are not installed");
    }

    static Path compile(Path output, String source, String... options) throws IOException {
        Path file = Files.writeString(output.resolveSibling(output.getFileName() + ".c"), source);
        List<String> command =
                new ArrayList<>(List.of("cc", "-Wall", "-Werror", "-o", output.toString(), file.toString()));
        command.addAll(List.of(options));
        Output compiled = run(new ProcessBuilder(command));
        assertThat(compiled.status()).as(compiled.text() + source).isZero();
        return output;
    }

    static Output run(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Output(process.onExit().join().exitValue(), text);
    }

    /** Runs a program on node1 of a new cluster. */
    static Output runOn(String scenario, Path program) throws IOException {
        try (Bridge bridge = Bridge.start(Scenarios.load(scenario).cluster(), 0)) {
            ProcessBuilder command = new ProcessBuilder(program.toString());
            bridge.configure(command.environment(), "node1");
            return run(command);
        }
    }
}
