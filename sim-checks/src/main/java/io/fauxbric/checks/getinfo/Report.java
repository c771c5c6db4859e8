package io.fauxbric.checks.getinfo;

import io.fauxbric.checks.getinfo.laws.Law;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What a check found. */
public record Report(Run run, Coverage coverage, List<Finding> findings, KnownViolations known) {
    private static final int FEWEST_MATCHES = 20;
    private static final int FEWEST_MATCHES_PERCENT = 5;

    /**
     * What was checked, and how.
     *
     * @param wanted the provider that the check was limited to
     * @param providers those that answered
     */
    public record Run(
            String subject, Optional<String> wanted, List<String> providers, long seed, int shard, int shards) {}

    public Report {
        findings = List.copyOf(findings);
    }

    /** The findings that are not among the known violations. */
    public List<Finding> newFindings() {
        return findings.stream().filter(finding -> !known.has(finding.key())).toList();
    }

    public Optional<Finding> finding(Law law, String field) {
        return findings.stream()
                .filter(finding ->
                        finding.key().law() == law && finding.key().field().equals(field))
                .findFirst();
    }

    /** Why the run has tested too little to pass, if it has. */
    public Optional<String> whyInconclusive() {
        if (run.providers.isEmpty()) {
            return Optional.of(run.wanted
                            .map(name -> "provider '" + name + "' is absent: it gave no result")
                            .orElse("no provider gave a result")
                    + " in " + run.subject);
        }
        if (coverage.cutShort()) {
            return Optional.of("too many calls crashed or hung for the run to finish");
        }
        long needed = Math.max(FEWEST_MATCHES, coverage.tried() * FEWEST_MATCHES_PERCENT / 100);
        return coverage.matched() >= needed
                ? Optional.empty()
                : Optional.of("only " + coverage.matched() + " of " + coverage.tried() + " hint sets matched, and "
                        + needed + " must");
    }

    /** 0 if it passed, 1 if a law is newly broken, and 2 if it is inconclusive. */
    public int exitStatus() {
        return whyInconclusive().isPresent() ? 2 : newFindings().isEmpty() ? 0 : 1;
    }

    /** Fails a test with the report, and a reproducer of the first new violation. */
    public void assertPassed() {
        if (exitStatus() != 0) {
            throw new AssertionError(text()
                    + newFindings().stream()
                            .limit(1)
                            .map(first -> "\n" + reproducer(first))
                            .collect(Collectors.joining()));
        }
    }

    public String text() {
        return TextReport.of(this);
    }

    public String junitXml() {
        return JunitXml.of(this);
    }

    /** A C program that needs only libfabric. It ends with status 0 once the violation is gone. */
    public String reproducer(Finding finding) {
        return Reproducer.of(finding, run.wanted);
    }
}
