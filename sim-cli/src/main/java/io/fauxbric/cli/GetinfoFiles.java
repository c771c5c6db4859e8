package io.fauxbric.cli;

import io.fauxbric.checks.getinfo.Finding;
import io.fauxbric.checks.getinfo.Report;
import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Option;

/** The files that {@code check getinfo} may write beside its report. */
final class GetinfoFiles {
    @Option(
            names = "--write-known",
            paramLabel = "FILE",
            description = "Write the known and the new violations, for --known.")
    Optional<Path> newKnownFile = Optional.empty();

    @Option(names = "--junit", paramLabel = "FILE", description = "Also write the report as JUnit XML.")
    Optional<Path> junitFile = Optional.empty();

    @Option(names = "--reproducers", paramLabel = "DIR", description = "Write a C program for each violation.")
    Optional<Path> reproducers = Optional.empty();

    /** A path that cannot be written should not cost a whole run. */
    void prepare() throws IOException {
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

    void write(Report report) throws IOException {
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
