package io.fauxbric.cli.report;

import io.fauxbric.cli.report.Timeline.Lane;
import io.fauxbric.core.base.Names;
import java.util.Arrays;
import java.util.Map;
import org.jsoup.nodes.Element;

/** Draws a timeline: one lane for each kind of thing that happened. */
final class TimelineDrawing {
    private static final int LEFT = 116;
    private static final double ROOM = Svg.WIDTH - LEFT - 30;
    private static final double LANE_HEIGHT = 26;
    private static final int MOST_TICKS = 10;

    private TimelineDrawing() {}

    static void appendTo(Element parent, Timeline timeline) {
        int used = timeline.currentBucket() + 1;
        double height = timeline.lanes().size() * LANE_HEIGHT;
        Element svg = Svg.canvas(parent, "timeline", height + 20);
        long spanNanos = used * timeline.bucketNanos();
        long step = tickNanos(spanNanos);
        for (long nanos = 0; nanos <= spanNanos; nanos += step) {
            double x = LEFT + ROOM * nanos / spanNanos;
            Svg.path(svg, "rule", "M" + Svg.point(x, 0) + "v" + (height + 3));
            Svg.text(svg, "faint middle", x, height + 15, nanos == 0 ? "0" : Words.time(nanos));
        }
        double y = 0;
        for (Map.Entry<Lane, long[]> lane : timeline.lanes().entrySet()) {
            y += LANE_HEIGHT;
            drawLane(svg, lane.getKey(), Arrays.copyOf(lane.getValue(), used), y, timeline.bucketNanos());
        }
    }

    private static void drawLane(Element svg, Lane lane, long[] amounts, double bottom, long bucketNanos) {
        Svg.path(svg, "rule", "M" + Svg.point(LEFT, bottom) + "h" + ROOM);
        Svg.text(svg, "strong", 0, bottom - 8, lane.label);
        double most = (double) Arrays.stream(amounts).max().orElseThrow();
        double pitch = ROOM / amounts.length;
        for (int i = 0; i < amounts.length; i++) {
            if (amounts[i] != 0) {
                double height = Math.max(1, (LANE_HEIGHT - 5) * (lane == Lane.SENT ? amounts[i] / most : 1));
                Svg.tip(
                        Svg.box(
                                svg,
                                "mark " + Names.of(lane),
                                LEFT + i * pitch,
                                bottom - height,
                                Math.min(pitch, 8),
                                height),
                        Words.time(i * bucketNanos) + ": "
                                + (lane == Lane.SENT
                                        ? Words.bytes((double) amounts[i])
                                        : Words.count(amounts[i], "time")));
            }
        }
    }

    private static long tickNanos(long spanNanos) {
        for (long power = 1; ; power *= 10) {
            for (int factor : new int[] {1, 2, 5}) {
                if (spanNanos / (power * factor) < MOST_TICKS) {
                    return power * factor;
                }
            }
        }
    }
}
