package io.fauxbric.checks.getinfo;

import io.fauxbric.checks.getinfo.laws.Law;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.commons.text.StringEscapeUtils;

/** A report for CI servers: a test for each violation and for each law that held, and the derived laws in a suite apart. */
final class JunitXml {
    /** {@code element} is {@code failure}, {@code error}, {@code skipped}, or empty for a pass. */
    private record Case(String group, String name, String element, String message, String body) {}

    private JunitXml() {}

    static String of(Report report) {
        List<Case> promised = cases(report, false);
        promised.addFirst(new Case(
                "getinfo",
                "enough hints match",
                report.whyInconclusive().isPresent() ? "error" : "",
                report.whyInconclusive().orElse(""),
                ""));
        return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"
                + suite("getinfo", promised, report)
                + suite("getinfo.derived", cases(report, true), report)
                + "</testsuites>\n";
    }

    private static List<Case> cases(Report report, boolean derived) {
        List<Case> cases = new ArrayList<>();
        for (Law law : Law.values()) {
            if (law.isDerived() != derived) {
                continue;
            }
            String group = (derived ? "getinfo.derived." : "getinfo.") + law;
            List<Finding> findings = report.findings().stream()
                    .filter(each -> each.key().law() == law)
                    .toList();
            if (findings.isEmpty()) {
                boolean idle = report.coverage().timesExercised(law) == 0;
                cases.add(new Case(group, law.statement(), idle ? "skipped" : "", "not exercised", ""));
            }
            for (Finding finding : findings) {
                boolean known = report.known().has(finding.key());
                cases.add(new Case(
                        group,
                        finding.key().toString(),
                        known ? "skipped" : "failure",
                        (known ? "known: " : "") + finding.evidence().detail(),
                        known ? "" : TextReport.describe(finding) + "\n" + report.reproducer(finding)));
            }
        }
        return cases;
    }

    private static String suite(String name, List<Case> cases, Report report) {
        List<String> elements = cases.stream().map(Case::element).toList();
        StringBuilder out = new StringBuilder("""
                  <testsuite name="%s" tests="%d" failures="%d" errors="%d" skipped="%d">
                    <properties>
                      <property name="library" value="%s"/>
                      <property name="seed" value="%d"/>
                    </properties>
                """.formatted(
                        name,
                        cases.size(),
                        Collections.frequency(elements, "failure"),
                        Collections.frequency(elements, "error"),
                        Collections.frequency(elements, "skipped"),
                        escape(report.run().subject()),
                        report.run().seed()));
        for (Case each : cases) {
            out.append("    <testcase classname=\"%s\" name=\"%s\">".formatted(each.group, escape(each.name)));
            if (!each.element.isEmpty()) {
                out.append("<%s message=\"%s\">%s</%s>"
                        .formatted(each.element, escape(each.message), escape(each.body), each.element));
            }
            out.append("</testcase>\n");
        }
        return out.append("  </testsuite>\n").toString();
    }

    private static String escape(String text) {
        return StringEscapeUtils.escapeXml10(text);
    }
}
