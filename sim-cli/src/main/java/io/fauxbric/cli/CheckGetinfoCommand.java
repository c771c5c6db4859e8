package io.fauxbric.cli;

import io.fauxbric.checks.Progress;
import io.fauxbric.checks.getinfo.GetinfoCheck;
import io.fauxbric.checks.getinfo.KnownViolations;
import io.fauxbric.checks.getinfo.Report;
import io.fauxbric.checks.getinfo.driver.Libfabric;
import io.fauxbric.checks.getinfo.driver.Loader;
import io.fauxbric.cli.process.Inherited;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "getinfo",
        description = "Check libfabric's fi_getinfo against the laws of its manual.",
        footer = "%nExit status: 0 passed, 1 a law is newly broken, 2 the provider is absent or too few hints matched.",
        sortOptions = false)
final class CheckGetinfoCommand implements Callable<Integer> {
    private static final Pattern SHARD = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

    @Option(
            names = {"-s", "--scenario"},
            paramLabel = "SCENARIO",
            description = "Run on a simulated node, such as with 'pair'. Default: on this machine.")
    List<String> sources = new ArrayList<>();

    @Option(
            names = {"-n", "--node"},
            paramLabel = "NODE",
            description = "Default: the first node that has an adapter.")
    Optional<String> node = Optional.empty();

    @Option(names = "--provider", paramLabel = "NAME", description = "Only this one, and those layered over it.")
    Optional<String> provider = Optional.empty();

    @Option(
            names = "--lib",
            paramLabel = "PATH",
            description = "A libfabric.so, or its prefix or build tree. Default: the system's.")
    Optional<Path> library = Optional.empty();

    @Option(names = "--tries", paramLabel = "N", description = "Hint sets, over all shards. Default: ${DEFAULT-VALUE}.")
    int tries = GetinfoCheck.DEFAULT_TRIES;

    @Option(names = "--seed", paramLabel = "N", description = "Seeds the hints. Default: 0.")
    long seed;

    @Option(names = "--shard", paramLabel = "I/N", description = "Make only the Ith of N parts of the tries, from 1/N.")
    String shard = "1/1";

    @Option(names = "--timeout", paramLabel = "TIME", description = "When a call counts as hung. Default: 5s.")
    Optional<String> timeout = Optional.empty();

    @Option(names = "--known", paramLabel = "FILE", description = "Violations that do not fail the check.")
    Optional<Path> knownFile = Optional.empty();

    @Mixin
    GetinfoFiles files = new GetinfoFiles();

    @Mixin
    ReportFormat format = new ReportFormat();

    @Override
    public Integer call() throws IOException {
        Matcher part = SHARD.matcher(shard);
        if (!part.matches()) {
            throw new InputException("--shard takes I/N, such as 1/4, not '" + shard + "'");
        }
        KnownViolations known = knownFile.isPresent() ? KnownViolations.read(knownFile.get()) : KnownViolations.NONE;
        files.prepare();
        Report report;
        try (Libfabric subject = loader().load();
                Progress progress = new Progress("hint sets", tries)) {
            report = GetinfoCheck.of(subject)
                    .tries(tries)
                    .seed(seed)
                    .shard(Integer.parseInt(part.group(1)), Integer.parseInt(part.group(2)))
                    .known(known)
                    .onProgress(progress::stepTo)
                    .run();
        }
        format.print(() -> GetinfoResult.of(report), () -> lines(report));
        files.write(report);
        return report.exitStatus();
    }

    private List<String> lines(Report report) {
        List<String> lines = new ArrayList<>(report.text().lines().toList());
        if (report.run().providers().isEmpty() && sources.isEmpty()) {
            lines.add("For a simulated node with an adapter, add '-s pair'.");
        } else if (!report.newFindings().isEmpty() && files.reproducers.isEmpty()) {
            lines.add(
                    "'--reproducers DIR' writes a C program for each, and '--write-known FILE' a list for '--known'.");
        }
        return lines;
    }

    private Loader loader() {
        Loader loader = Libfabric.loader().environment(Inherited.environment());
        if (!sources.isEmpty()) {
            loader.scenario(Scenarios.load(sources));
        }
        node.ifPresent(loader::node);
        provider.ifPresent(loader::provider);
        library.ifPresent(loader::library);
        timeout.map(Numbers::duration).ifPresent(loader::patience);
        return loader;
    }
}
