package io.fauxbric.cli;

import io.fauxbric.checks.verbs.Plan;
import io.fauxbric.checks.verbs.VerbsCheck;
import io.fauxbric.checks.verbs.VerbsResult;
import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "verbs",
        description = "Compare the verbs model with a real device; with none, with the model through the bridge.")
final class CheckVerbsCommand implements Callable<Integer> {
    @Option(names = "--device", paramLabel = "NAME", description = "The real device. Default: the first.")
    @Nullable
    String device;

    @Option(names = "--port", paramLabel = "N", description = "Its port. Default: 1.")
    int port = 1;

    @Option(
            names = "--gid-index",
            paramLabel = "N",
            description = "The port's GID. Default: RoCE v2 over IPv4, or else 0.")
    @Nullable
    Integer gidIndex;

    @Option(names = "--case", paramLabel = "TEXT", description = "Run only the cases whose names hold this text.")
    String cases = "";

    @Option(names = "--no-suite", description = "Run no case, only sequences.")
    boolean noSuite;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the sequences. Default: 0.")
    long seed;

    @Option(names = "--sequences", paramLabel = "N", description = "How many random sequences. Default: 500.")
    int sequences = 500;

    @Option(names = "--first", paramLabel = "N", description = "The index of the first sequence. Default: 0.")
    int first;

    @Mixin
    ReportFormat format = new ReportFormat();

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (sequences < 0 || first < 0 || (gidIndex != null && gidIndex < 0)) {
            throw new InputException("--sequences, --first and --gid-index cannot be negative");
        }
        if (noSuite && sequences == 0) {
            throw new InputException("--no-suite with --sequences 0 would check nothing");
        }
        Plan plan = new Plan(
                port,
                gidIndex == null ? OptionalInt.empty() : OptionalInt.of(gidIndex),
                noSuite ? Optional.empty() : Optional.of(cases),
                seed,
                first,
                sequences);
        VerbsResult result = VerbsCheck.run(Optional.ofNullable(device), plan);
        format.print(() -> result, result::lines);
        return result.passed() ? 0 : 1;
    }
}
