package io.fauxbric.cli;

import io.fauxbric.checks.getinfo.Finding;
import io.fauxbric.checks.getinfo.GetinfoCheck;
import io.fauxbric.checks.getinfo.KnownViolations;
import io.fauxbric.checks.getinfo.Report;
import io.fauxbric.checks.getinfo.driver.Libfabric;
import io.fauxbric.checks.getinfo.driver.Loader;
import io.fauxbric.cli.process.Inherited;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.scenarios.Scenarios;
import java.io.Console;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import me.tongfei.progressbar.ProgressBar;
import picocli.CommandLine.Command;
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

    @Option(
            names = "--write-known",
            paramLabel = "FILE",
            description = "Write the known and the new violations, for --known.")
    Optional<Path> newKnownFile = Optional.empty();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the report as JUnit XML.")
    Optional<Path> junitFile = Optional.empty();

    @Option(names = "--reproducers", paramLabel = "DIR", description = "Write a C program for each violation.")
    Optional<Path> reproducers = Optional.empty();

    @Override
    public Integer call() throws IOException {
        Matcher part = SHARD.matcher(shard);
        if (!part.matches()) {
            throw new InputException("--shard takes I/N, such as 1/4, not '" + shard + "'");
        }
        KnownViolations known = knownFile.isPresent() ? KnownViolations.read(knownFile.get()) : KnownViolations.NONE;
        prepareOutputs();
        Report report;
        try (Libfabric subject = loader().load()) {
            report = run(GetinfoCheck.of(subject)
                    .tries(tries)
                    .seed(seed)
                    .shard(Integer.parseInt(part.group(1)), Integer.parseInt(part.group(2)))
                    .known(known));
        }
        System.out.print(report.text());
        write(report);
        if (report.run().providers().isEmpty() && sources.isEmpty()) {
            System.out.println("For a simulated node with an adapter, add '-s pair'.");
        } else if (!report.newFindings().isEmpty() && reproducers.isEmpty()) {
            System.out.println(
                    "'--reproducers DIR' writes a C program for each, and '--write-known FILE' a list for '--known'.");
        }
        return report.exitStatus();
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

    @SuppressWarnings("SystemConsoleNull") // JDK 25 gives null again where there is no terminal.
    private Report run(GetinfoCheck check) {
        Console console = System.console();
        if (console == null || !console.isTerminal()) {
            return check.run();
        }
        try (ProgressBar bar = new ProgressBar("hint sets", tries)) {
            return check.onProgress(bar::stepTo).run();
        }
    }

    /** A path that cannot be written should not cost a whole run. */
    private void prepareOutputs() throws IOException {
        for (Path file :
                Stream.of(newKnownFile, junitFile).flatMap(Optional::stream).toList()) {
            if (Files.isDirectory(file)
                    || !Files.isDirectory(file.toAbsolutePath().resolveSibling("."))) {
                throw new InputException("cannot write " + file + ": it is a folder, or its folder does not exist");
            }
        }
        if (reproducers.isPresent()) {
            if (Files.isRegularFile(reproducers.get())) {
                throw new InputException(reproducers.get() + " is a file, and --reproducers takes a folder");
            }
            Files.createDirectories(reproducers.get());
        }
    }

    private void write(Report report) throws IOException {
        if (junitFile.isPresent()) {
            Files.writeString(junitFile.get(), report.junitXml());
        }
        // An inconclusive run must not replace a good list.
        if (newKnownFile.isPresent() && report.whyInconclusive().isEmpty()) {
            Files.writeString(newKnownFile.get(), report.known().textWith(report.findings()));
        }
        if (reproducers.isPresent()) {
            for (Finding finding : report.findings()) {
                String name = finding.key().toString().replaceAll("[^\\w.]+", "-") + ".c";
                Files.writeString(reproducers.get().resolve(name), report.reproducer(finding));
            }
        }
    }
}
