package io.fauxbric.cli.record;

import io.fauxbric.checks.Progress;
import io.fauxbric.core.spec.FileSpec;
import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Asks rdma-core's own tools for what sysfs does not show. */
final class Tools {
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Consumer<String> notes;

    Tools(Consumer<String> notes) {
        this.notes = notes;
    }

    /** What a command prints if it succeeds. If not, a note says that {@code subject} is left out, and why. */
    Optional<FileSpec> ask(String subject, String program, String... arguments) throws IOException {
        // The diagnostic tools are in sbin, which an ordinary user's path lacks.
        Optional<Path> found = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv().getOrDefault("PATH", "") + ":/usr/sbin:/sbin")
                .filter(folder -> !folder.isEmpty())
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst();
        if (found.isEmpty()) {
            notes.accept("recorded without " + subject + ": " + program + " is not installed");
            return Optional.empty();
        }
        Process process = new ProcessBuilder(Stream.concat(Stream.of(found.get().toString()), Stream.of(arguments))
                        .toList())
                .start();
        CompletableFuture.delayedExecutor(PATIENCE.toMillis(), TimeUnit.MILLISECONDS)
                .execute(process::destroyForcibly);
        CompletableFuture<List<String>> errors = CompletableFuture.supplyAsync(
                () -> process.errorReader(StandardCharsets.UTF_8).lines().toList(),
                task -> Thread.ofPlatform().daemon().start(task));
        byte[] output;
        try (var _ = Progress.of(program)) {
            output = process.getInputStream().readAllBytes();
        }
        int status = process.onExit().join().exitValue();
        if (status != 0) {
            notes.accept("recorded without " + subject + ": " + program + " failed: "
                    + errors.join().stream().findFirst().orElse("status " + status));
            return Optional.empty();
        }
        return Optional.of(FileSpec.Content.of(output));
    }
}
