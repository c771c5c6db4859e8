package io.fauxbric.checks.getinfo;

import io.fauxbric.checks.getinfo.laws.Key;
import io.fauxbric.checks.getinfo.laws.Law;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A report for people. */
final class TextReport {
    private TextReport() {}

    static String of(Report report) {
        Report.Run run = report.run();
        Coverage coverage = report.coverage();
        StringBuilder out = new StringBuilder("Checked " + run.subject() + "\n");
        if (!run.providers().isEmpty()) {
            out.append("Providers: ").append(String.join(", ", run.providers())).append('\n');
            out.append("Seed %d, shard %d/%d: %d hint sets, of which %d matched, in %d calls\n"
                    .formatted(
                            run.seed(),
                            run.shard(),
                            run.shards(),
                            coverage.tried(),
                            coverage.matched(),
                            coverage.calls()));
            if (coverage.deadly() > 0) {
                out.append(coverage.deadly())
                        .append(" calls crashed or hung, or were left out because one like them had\n");
            }
            laws(report, false, out);
            laws(report, true, out);
        }
        List<Finding> fresh = report.newFindings();
        findings(
                "New violations of the manual",
                fresh.stream().filter(each -> !each.key().law().isDerived()),
                out);
        findings(
                "New violations of derived laws",
                fresh.stream().filter(each -> each.key().law().isDerived()),
                out);
        Set<Key> unseen = new TreeSet<>(report.known().keys());
        report.findings().forEach(finding -> unseen.remove(finding.key()));
        unseen.removeIf(key -> !run.providers().contains(key.provider()));
        if (!unseen.isEmpty()) {
            out.append("\nKnown, but not seen in this run:\n");
            unseen.forEach(key -> out.append("  ").append(key).append('\n'));
        }
        String tally = fresh.size() + " new and " + (report.findings().size() - fresh.size()) + " known violations";
        String verdict = report.whyInconclusive()
                .map(why -> "INCONCLUSIVE: " + why)
                .orElse((fresh.isEmpty() ? "PASSED: " : "FAILED: ") + tally);
        return out.append('\n').append(verdict).append('\n').toString();
    }

    static String describe(Finding finding) {
        Law law = finding.key().law();
        return "  call: " + finding.query() + "\n  seen: " + finding.evidence().detail()
                + (finding.repeats() ? "" : " (it did not repeat in a new process)")
                + "\n  law:  " + law.statement() + (law.isDerived() ? "; derived from " : "; ") + law.page() + "\n";
    }

    private static void laws(Report report, boolean derived, StringBuilder out) {
        out.append("\n%-16s %9s %5s %5s  %s\n"
                .formatted(derived ? "Derived law" : "Law", "exercised", "new", "known", "manual"));
        for (Law law : Law.values()) {
            if (law.isDerived() == derived) {
                long all = report.findings().stream()
                        .filter(each -> each.key().law() == law)
                        .count();
                long fresh = report.newFindings().stream()
                        .filter(each -> each.key().law() == law)
                        .count();
                out.append("%-16s %9d %5d %5d  %s\n"
                        .formatted(law, report.coverage().timesExercised(law), fresh, all - fresh, law.page()));
            }
        }
    }

    private static void findings(String title, Stream<Finding> findings, StringBuilder out) {
        String text = findings.map(finding -> "\n" + finding.key() + "\n" + describe(finding))
                .collect(Collectors.joining());
        if (!text.isEmpty()) {
            out.append('\n').append(title).append(":\n").append(text);
        }
    }
}
