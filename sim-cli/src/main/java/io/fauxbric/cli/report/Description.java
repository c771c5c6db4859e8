package io.fauxbric.cli.report;

import io.fauxbric.cli.report.Tiers.Member;
import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Node;
import io.fauxbric.core.spec.PciAddress;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** A cluster in a screenful of text, followed by every link that is in trouble. */
public final class Description {
    private static final int MOST_NAMES = 4;

    private Description() {}

    /** The layout of {@code node} comes first. */
    public static List<String> lines(Node node) {
        Tiers tiers = new Tiers(node.cluster());
        List<String> lines = new ArrayList<>(List.of(tiers.summary() + Wire.tally(tiers.wires), ""));
        for (int tier = tiers.rows.size() - 1; tier >= 0; tier--) {
            List<Member> row = tiers.rows.get(tier);
            lines.add(String.format(Locale.ROOT, "%-8s %6d  %s", Tiers.title(tier), row.size(), names(row)));
        }
        List<NodeKind> kinds = NodeKind.around(node);
        for (NodeKind kind : kinds) {
            lines.addAll(List.of("", kind.title()));
            for (NodeKind.Domain domain : kind.domains()) {
                lines.add("  " + domain.title() + ": " + domain.contents());
                domain.adapters().forEach(adapter -> describe(adapter, lines));
            }
        }
        NodeKind.rest(kinds).ifPresent(rest -> lines.addAll(List.of("", rest)));
        List<Wire> troubled = tiers.troubled();
        if (!troubled.isEmpty()) {
            lines.addAll(List.of("", "links in trouble"));
            troubled.forEach(wire -> lines.add("  " + wire.ends() + ": " + wire.state()
                    + (wire.errors().isEmpty() ? "" : " (" + wire.errorList() + ")")));
        }
        return lines;
    }

    private static String names(List<Member> row) {
        List<String> names = row.stream()
                .sorted(Comparator.comparing(member -> member.sortKey))
                .map(member -> member.name)
                .toList();
        return names.size() <= MOST_NAMES ? String.join(", ", names) : names.getFirst() + " ... " + names.getLast();
    }

    private static void describe(Adapter adapter, List<String> lines) {
        lines.add("    " + adapter.name() + ": " + adapter.model() + " at "
                + adapter.spec().pciPath().stream().map(PciAddress::toString).collect(Collectors.joining(" > ")));
        for (AdapterPort port : adapter.ports()) {
            lines.add("      " + NodeKind.describe(port) + (port.peer() == null ? "" : " to " + port.peer()));
        }
    }
}
