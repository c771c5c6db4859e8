package io.fauxbric.cli;

import io.fauxbric.checks.getinfo.Coverage;
import io.fauxbric.checks.getinfo.Finding;
import io.fauxbric.checks.getinfo.Report;
import io.fauxbric.checks.getinfo.laws.Key;
import io.fauxbric.checks.getinfo.laws.Law;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** The fields of {@code check getinfo --json}. */
record GetinfoResult(
        boolean passed,
        Optional<String> inconclusive,
        Report.Run run,
        long tried,
        long matched,
        long calls,
        long deadly,
        List<Exercised> laws,
        List<Violation> violations) {
    record Exercised(String law, boolean derived, String manual, long exercised) {}

    record Violation(
            String provider,
            String law,
            String field,
            boolean known,
            String call,
            String seen,
            long times,
            boolean repeats) {}

    static GetinfoResult of(Report report) {
        Coverage coverage = report.coverage();
        return new GetinfoResult(
                report.exitStatus() == 0,
                report.whyInconclusive(),
                report.run(),
                coverage.tried(),
                coverage.matched(),
                coverage.calls(),
                coverage.deadly(),
                Arrays.stream(Law.values())
                        .map(law -> new Exercised(
                                law.toString(), law.isDerived(), law.page(), coverage.timesExercised(law)))
                        .toList(),
                report.findings().stream()
                        .map(each -> violation(each, !report.newFindings().contains(each)))
                        .toList());
    }

    private static Violation violation(Finding finding, boolean known) {
        Key key = finding.key();
        return new Violation(
                key.provider(),
                key.law().toString(),
                key.field(),
                known,
                finding.query().toString(),
                finding.evidence().detail(),
                finding.times(),
                finding.repeats());
    }
}
