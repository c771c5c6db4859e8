package io.fauxbric.cli.report;

import io.fauxbric.cli.report.Tiers.Member;
import io.fauxbric.core.base.Names;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.nodes.Element;

/**
 * Draws a fabric by tier. A long row folds into boxes with one cell for each member, and the cables between two boxes into
 * one line, so the number of shapes does not grow with the fabric.
 */
final class FabricDrawing {
    private static final int MOST_BOXES = 18;
    private static final int LEFT = 96;
    private static final double ROOM = Svg.WIDTH - LEFT - 4;
    private static final int WIDEST_SINGLE = 150;
    private static final int ROW_GAP = 84;
    private static final int ARC_ROOM = 70;
    private static final int LINE_HEIGHT = 11;
    private static final int MOST_CLEAR_LINES = 60;
    private static final int TALLEST_GRID = 80;
    private static final double LARGEST_CELL = 12;
    private static final int PAD = 3;

    // The two sizes of monospace type in page.css. A row of more than a few boxes has the smaller.
    private static final double LETTER_WIDTH = 6.8;
    private static final double SMALL_LETTER_WIDTH = 5.5;
    private static final int FEW_BOXES = 8;

    private static final int LOAD_LEVELS = 4;

    /** Up to this many members of a row, each cell is a shape that can say its name. */
    private static final int MOST_NAMED_CELLS = 1000;

    private static final class Box {
        final List<Member> members;
        final int tier;
        double x;
        double y;
        double width;
        double height;
        double cell;
        List<String> label = List.of();
        double gridTop;

        Box(List<Member> members) {
            this.members = members;
            this.tier = members.getFirst().tier;
        }

        double middle() {
            return x + width / 2;
        }

        int columns() {
            return (int) ((width - 2 * PAD) / cell);
        }

        double gridHeight() {
            return Math.ceilDiv(members.size(), columns()) * cell;
        }

        String name() {
            return members.size() == 1
                    ? members.getFirst().name
                    : members.getFirst().name + " … " + members.getLast().name + " ("
                            + Words.count(members.size(), tier == 0 ? "node" : "switch") + ")";
        }
    }

    private record Ends(Box lower, Box upper) {
        int layer() {
            return lower.tier + upper.tier;
        }
    }

    private final Tiers tiers;
    private final Map<Member, Box> boxOf = new HashMap<>();
    private final Map<Integer, List<Box>> rows = new TreeMap<>(Comparator.reverseOrder());
    private final Map<Ends, List<Wire>> bundles = new LinkedHashMap<>();

    FabricDrawing(Tiers tiers) {
        this.tiers = tiers;
        for (int tier = tiers.rows.size() - 1; tier >= 0; tier--) {
            List<Box> row = fold(tiers.rows.get(tier)).stream().map(Box::new).toList();
            row.forEach(box -> box.members.forEach(member -> boxOf.put(member, box)));
            rows.put(tier, row);
        }
        for (Wire wire : tiers.wires) {
            Member one = tiers.at(wire.one());
            Member other = tiers.at(wire.other());
            boolean inOrder = one.tier != other.tier ? one.tier < other.tier : one.position < other.position;
            Ends ends = inOrder ? new Ends(box(one), box(other)) : new Ends(box(other), box(one));
            bundles.computeIfAbsent(ends, _ -> new ArrayList<>()).add(wire);
        }
    }

    private Box box(Member member) {
        return Objects.requireNonNull(boxOf.get(member));
    }

    private Collection<List<Member>> fold(List<Member> row) {
        int size = Math.ceilDiv(row.size(), MOST_BOXES);
        Function<Member, Object> group =
                size > 1 && row.getFirst().tier == 0 ? this::leafBox : member -> member.position / size;
        return row.stream()
                .collect(Collectors.groupingBy(group, LinkedHashMap::new, Collectors.toList()))
                .values();
    }

    private Object leafBox(Member node) {
        return node.neighbours.stream()
                .filter(other -> other.tier == 1)
                .min(Comparator.comparingInt(leaf -> leaf.position))
                .<Object>map(this::box)
                .orElse("on no leaf");
    }

    void appendTo(Element parent) {
        int top = tiers.rows.size() - 1;
        double y = bundles.keySet().stream().anyMatch(ends -> ends.lower.tier == top) ? ARC_ROOM : 4;
        for (List<Box> row : rows.values()) {
            y += place(row, y) + ROW_GAP;
        }
        Element svg = Svg.canvas(parent, "fabric", y - ROW_GAP + 12);
        drawBundles(svg);
        rows.forEach((tier, row) -> drawRow(svg, tier, row));
    }

    /** Returns the row's height. */
    private static double place(List<Box> row, double y) {
        boolean folded = row.stream().anyMatch(box -> box.members.size() > 1);
        double pitch = ROOM / row.size();
        for (int i = 0; i < row.size(); i++) {
            Box box = row.get(i);
            box.width = folded ? pitch - 5 : Math.min(pitch - 5, WIDEST_SINGLE);
            box.x = LEFT + (i + 0.5) * pitch - box.width / 2;
            box.y = y;
            box.cell = LARGEST_CELL;
            box.label = label(box, row.size() > FEW_BOXES ? SMALL_LETTER_WIDTH : LETTER_WIDTH);
            while (box.gridHeight() > TALLEST_GRID) {
                box.cell *= 0.95;
            }
        }
        double cell = row.stream().mapToDouble(box -> box.cell).min().orElseThrow();
        row.forEach(box -> box.cell = cell);
        double labels = 3 * PAD
                + LINE_HEIGHT
                        * row.stream().mapToInt(box -> box.label.size()).max().orElseThrow();
        double height = labels
                + (folded
                        ? PAD + row.stream().mapToDouble(Box::gridHeight).max().orElseThrow()
                        : 0);
        for (Box box : row) {
            box.gridTop = y + labels;
            box.height = height;
            box.cell = folded ? cell : 0;
        }
        return height;
    }

    /** The first member's name on one line or two, and then how many more there are. */
    private static List<String> label(Box box, double letterWidth) {
        int letters = (int) (box.width / letterWidth);
        String name = StringUtils.abbreviateMiddle(box.members.getFirst().name, "…", 2 * letters);
        int dash = name.lastIndexOf('-', letters - 1) + 1;
        int cut = name.length() - dash <= letters ? dash : letters;
        List<String> lines = new ArrayList<>(
                name.length() <= letters ? List.of(name) : List.of(name.substring(0, cut), name.substring(cut)));
        if (box.members.size() > 1) {
            lines.add("+" + (box.members.size() - 1));
        }
        return lines;
    }

    private void drawBundles(Element svg) {
        double most = bundles.values().stream().mapToDouble(Wire::total).max().orElse(0);
        Map<Integer, Long> linesTo =
                bundles.keySet().stream().collect(Collectors.groupingBy(Ends::layer, Collectors.counting()));
        // What matters is drawn last, and so on top.
        Comparator<List<Wire>> order = Comparator.comparing(Wire::worst).thenComparingDouble(Wire::total);
        bundles.entrySet().stream().sorted(Map.Entry.comparingByValue(order)).forEach(bundle -> {
            List<Wire> wires = bundle.getValue();
            String kind =
                    linesTo.getOrDefault(bundle.getKey().layer(), 0L) > MOST_CLEAR_LINES ? "dense cable " : "cable ";
            Svg.tip(
                    Svg.path(svg, kind + style(Wire.worst(wires), Wire.total(wires), most), course(bundle.getKey())),
                    wires.size() == 1
                            ? wires.getFirst().ends() + ": " + wires.getFirst().state() + ", "
                                    + Words.bytes(Wire.total(wires))
                            : bundle.getKey().lower.name() + " to "
                                    + bundle.getKey().upper.name() + ": " + tally(wires));
        });
    }

    private static String course(Ends ends) {
        Box lower = ends.lower;
        Box upper = ends.upper;
        if (lower.tier != upper.tier) {
            return "M" + Svg.point(lower.middle(), lower.y) + "L" + Svg.point(upper.middle(), upper.y + upper.height);
        }
        double from = lower.middle() - (lower.equals(upper) ? 8 : 0);
        double to = upper.middle() + (lower.equals(upper) ? 8 : 0);
        double rise = 2 * (10 + (ARC_ROOM - 14) * Math.sqrt((to - from) / ROOM));
        return "M" + Svg.point(from, lower.y) + "Q" + Svg.point((from + to) / 2, lower.y - rise) + " "
                + Svg.point(to, upper.y);
    }

    private void drawRow(Element svg, int tier, List<Box> row) {
        List<Member> members = tiers.rows.get(tier);
        double y = row.getFirst().y;
        Svg.text(svg, "strong", 0, y + 12, Tiers.title(tier));
        Svg.text(svg, "faint", 0, y + 26, Words.count(members.size(), tier == 0 ? "node" : "switch"));
        double most = members.stream()
                .mapToDouble(member -> Wire.total(member.wires))
                .max()
                .orElse(0);
        for (Box box : row) {
            Element group =
                    svg.appendElement("g").addClass("group").attr("data-members", Integer.toString(box.members.size()));
            List<Wire> wires = box.members.stream()
                    .flatMap(member -> member.wires.stream())
                    .distinct()
                    .toList();
            Health health = Wire.worst(wires);
            Svg.tip(group, box.name() + ": " + tally(wires));
            Svg.box(
                    group,
                    "frame " + (health == Health.UP ? "" : Names.of(health)),
                    box.x,
                    box.y,
                    box.width,
                    box.height);
            for (int line = 0; line < box.label.size(); line++) {
                String style = row.size() > FEW_BOXES ? "small middle" : "middle";
                Svg.text(group, style, box.middle(), box.y + PAD - 1 + (line + 1) * LINE_HEIGHT, box.label.get(line));
            }
            if (box.cell > 0) {
                drawCells(group, box, most, members.size() <= MOST_NAMED_CELLS);
            }
        }
    }

    private static void drawCells(Element group, Box box, double most, boolean named) {
        Map<String, StringBuilder> joined = new TreeMap<>();
        double left = box.middle() - Math.min(box.columns(), box.members.size()) * box.cell / 2 + box.cell * 0.08;
        String side = Svg.number(box.cell * 0.84);
        for (int i = 0; i < box.members.size(); i++) {
            Member member = box.members.get(i);
            String style = "cell " + style(Wire.worst(member.wires), Wire.total(member.wires), most);
            int line = i / box.columns();
            String square = "M" + Svg.point(left + i % box.columns() * box.cell, box.gridTop + line * box.cell) + "h"
                    + side + "v" + side + "h-" + side + "z";
            if (named) {
                Svg.tip(Svg.path(group, style, square), member.name + ": " + tally(member.wires));
            } else {
                joined.computeIfAbsent(style, _ -> new StringBuilder()).append(square);
            }
        }
        joined.forEach((style, squares) -> Svg.path(group, style, squares.toString()));
    }

    private static String style(Health health, double bytes, double most) {
        return health != Health.UP
                ? Names.of(health)
                : "load" + (bytes == 0 ? 0 : (int) Math.ceil(LOAD_LEVELS * bytes / most));
    }

    private static String tally(List<Wire> wires) {
        return Words.count(wires.size(), "link") + Wire.tally(wires) + ", " + Words.bytes(Wire.total(wires));
    }
}
