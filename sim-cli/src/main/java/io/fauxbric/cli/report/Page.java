package io.fauxbric.cli.report;

import io.fauxbric.checks.Progress;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.DocumentType;
import org.jsoup.nodes.Element;

/** One self-contained HTML page about a cluster, and about what has happened on it since this was made. */
public final class Page {
    private static final int MOST_TROUBLED = 50;
    private static final int MOST_BUSY = 8;
    private static final int LONGEST_TITLE = 200;

    private final Node node;
    private final String title;
    private final Timeline timeline;

    /** Needs the cluster's lock. The layout of {@code node} is drawn first. */
    public Page(Node node, String title) {
        this.node = node;
        this.title = StringUtils.abbreviate(title, LONGEST_TITLE);
        this.timeline = new Timeline(node.cluster());
    }

    /** Leaves an earlier page as it is. */
    public static void checkWritable(Path file) {
        try {
            Files.write(file, new byte[0], StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException e) {
            throw Words.unwritable(file, e);
        }
    }

    /** {@code missed} has a line for each event that has not happened. */
    public void write(Path file, String outcome, List<String> missed) {
        try (InputStream css = Objects.requireNonNull(Page.class.getResourceAsStream("page.css"));
                var _ = Progress.of("drawing")) {
            Document page = shell(new String(css.readAllBytes(), StandardCharsets.UTF_8));
            node.cluster().lock().run(() -> fill(page.body(), outcome, missed));
            Files.write(file, page.outerHtml().getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw Words.unwritable(file, e);
        }
    }

    private Document shell(String css) {
        Document page = Document.createShell("");
        page.outputSettings().prettyPrint(false);
        page.prependChild(new DocumentType("html", "", ""));
        Element head = page.head();
        head.appendElement("meta").attr("charset", "utf-8");
        head.appendElement("meta").attr("name", "viewport").attr("content", "width=device-width, initial-scale=1");
        head.appendElement("meta")
                .attr("http-equiv", "Content-Security-Policy")
                .attr("content", "default-src 'none'; style-src 'unsafe-inline'");
        head.appendElement("style").appendChild(new DataNode(css));
        page.title("Fauxbric: " + title);
        return page;
    }

    private void fill(Element body, String outcome, List<String> missed) {
        // First, so that the timeline does not take in the time spent on a large fabric.
        Element history = section(body, "Timeline");
        fillTimeline(history, missed);
        Tiers tiers = new Tiers(node.cluster());
        body.appendElement("h1").text(title);
        note(
                body,
                "Fauxbric · " + tiers.summary() + Wire.tally(tiers.wires) + " · " + outcome + " · seed "
                        + node.cluster().seed());
        Element fabric = section(body, "Fabric");
        new FabricDrawing(tiers).appendTo(fabric);
        legend(fabric);
        body.appendChild(history);
        fillLinks(section(body, "Links"), tiers);
        Element nodes = section(body, "Nodes");
        List<NodeKind> kinds = NodeKind.around(node);
        kinds.forEach(kind -> NodeDrawing.appendTo(nodes, kind));
        NodeKind.rest(kinds).ifPresent(rest -> note(nodes, rest));
    }

    private static void legend(Element parent) {
        Element legend = parent.appendElement("p").addClass("legend");
        legend.appendElement("span").addClass("load0").text("idle");
        legend.appendElement("span").addClass("load1").text("light load");
        legend.appendElement("span").addClass("load4").text("heaviest load");
        EnumSet.complementOf(EnumSet.of(Health.UP))
                .forEach(health ->
                        legend.appendElement("span").addClass(Names.of(health)).text(health.label));
        legend.appendText("A line or a box shows its worst link. Point at it for details.");
    }

    private void fillTimeline(Element section, List<String> missed) {
        if (!timeline.lanes().isEmpty() && timeline.elapsedNanos() > 0) {
            TimelineDrawing.appendTo(section, timeline);
        }
        if (timeline.rows().isEmpty()) {
            note(section, "No faults and no errors.");
        } else {
            Element table = table(section, "happenings", "first", "kind", "what", "again");
            for (Timeline.Row row : timeline.rows()) {
                String again =
                        row.count == 1 ? "" : Words.count(row.count - 1, "time") + " by " + Words.time(row.lastNanos);
                row(table, Words.time(row.firstNanos), row.lane.label, row.text, again)
                        .child(1)
                        .addClass("dot")
                        .addClass(Names.of(row.lane));
            }
        }
        if (timeline.unlisted() > 0) {
            note(section, timeline.unlisted() + " more are drawn and not listed.");
        }
        missed.stream().limit(MOST_TROUBLED).forEach(line -> note(section, line));
        if (missed.size() > MOST_TROUBLED) {
            note(section, Words.count(missed.size() - MOST_TROUBLED, "more event") + " never fired.");
        }
    }

    private static void fillLinks(Element section, Tiers tiers) {
        List<Wire> troubled = tiers.troubled();
        List<Wire> listed = Stream.concat(
                        troubled.stream().limit(MOST_TROUBLED),
                        tiers.wires.stream()
                                .filter(wire -> wire.health() == Health.UP && wire.bytes() > 0)
                                .sorted(Comparator.comparingDouble(Wire::bytes).reversed())
                                .limit(MOST_BUSY))
                .toList();
        if (listed.isEmpty()) {
            note(section, tiers.wires.isEmpty() ? "There are no cables." : "Every link is up and idle.");
            return;
        }
        Element table = table(section, "links", "the worst links, then the busiest", "state", "carried", "errors");
        for (Wire wire : listed) {
            row(table, wire.ends(), wire.state(), Words.bytes(wire.bytes()), wire.errorList())
                    .child(1)
                    .addClass("dot")
                    .addClass(Names.of(wire.health()));
        }
        if (troubled.size() > MOST_TROUBLED) {
            note(
                    section,
                    Words.count(troubled.size() - MOST_TROUBLED, "more link")
                            + " in trouble; 'fauxbric show' prints them all.");
        }
    }

    private static Element section(Element body, String heading) {
        Element section = body.appendElement("section");
        section.appendElement("h2").text(heading);
        return section;
    }

    private static void note(Element parent, String text) {
        parent.appendElement("p").addClass("faint").text(text);
    }

    private static Element table(Element parent, String id, String... headings) {
        Element table = parent.appendElement("div")
                .addClass("drawing")
                .appendElement("table")
                .id(id);
        Element row = table.appendElement("tr");
        Arrays.stream(headings).forEach(heading -> row.appendElement("th").text(heading));
        return table;
    }

    private static Element row(Element table, String... cells) {
        Element row = table.appendElement("tr");
        Arrays.stream(cells).forEach(cell -> row.appendElement("td").text(cell));
        return row;
    }
}
