package io.fauxbric.cli;

import io.fauxbric.checks.gni.GniCheck;
import io.fauxbric.checks.gni.GniResult;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "gni", description = "Run the uGNI conformance suite on the model and on a libugni.")
final class CheckGniCommand implements Callable<Integer> {
    @Option(
            names = "--library",
            paramLabel = "FILE",
            description = "The library. Default: this machine's, or else Fauxbric's own.")
    @Nullable
    Path library;

    @Mixin
    ReportFormat format = new ReportFormat();

    @Override
    public Integer call() throws IOException, InterruptedException {
        GniResult result = GniCheck.run(Optional.ofNullable(library));
        format.print(() -> result, result::lines);
        return result.passed() ? 0 : 1;
    }
}
