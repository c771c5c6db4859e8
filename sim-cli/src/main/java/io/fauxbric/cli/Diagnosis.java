package io.fauxbric.cli;

import java.util.ArrayList;
import java.util.List;

/** What {@code doctor} found. The components are the fields of its JSON. */
record Diagnosis(boolean passed, List<Check> checks) {
    private static final int LINES_SHOWN = 6;

    private static final String UNTESTED = """
            Programs reach the simulated adapters through libibverbs' rxe provider, whatever the model. A program's
            mlx5dv, DC and XRC paths therefore go untested: it finds them unsupported, and may fall back in silence.
            Static and Go programs bypass LD_PRELOAD; give them the node's /sys with 'fauxbric run --mount'.""";

    /** What only some options need is not required. Evidence and fix are empty if it passed. */
    record Check(String name, boolean passed, boolean required, String evidence, String fix) {}

    Diagnosis(List<Check> checks) {
        this(checks.stream().allMatch(check -> check.passed || !check.required), checks);
    }

    List<String> lines() {
        List<String> lines = new ArrayList<>();
        for (Check check : checks) {
            lines.add((check.passed ? "ok      " : check.required ? "FAILED  " : "absent  ") + check.name);
            if (!check.passed) {
                check.evidence.lines().limit(LINES_SHOWN).forEach(line -> lines.add("        " + line));
                lines.add("        fix: " + check.fix);
            }
        }
        lines.add(UNTESTED);
        return lines;
    }
}
