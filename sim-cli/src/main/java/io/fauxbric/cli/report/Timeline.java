package io.fauxbric.cli.report;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.time.Clock;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.core.trace.Verb;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** What went wrong on a cluster and when, beside what was being sent. Its size does not grow with the run's length. */
final class Timeline {
    static final int BUCKETS = 256;
    private static final int MOST_ROWS_PER_LANE = 50;

    enum Lane {
        SENT("bytes posted"),
        EVENT("events"),
        LINK("link changes"),
        ASYNC("async events"),
        CALL("failed calls"),
        COMPLETION("failed requests"),
        MISUSE("misuse");

        final String label;

        Lane(String label) {
            this.label = label;
        }
    }

    /** One thing, with how often it happened. */
    static final class Row {
        final Lane lane;
        final String text;
        final long firstNanos;
        long lastNanos;
        long count;

        private Row(Lane lane, String text, long nanos) {
            this.lane = lane;
            this.text = text;
            this.firstNanos = nanos;
        }
    }

    private final Clock clock;
    private final long originNanos;
    private final Map<Lane, long[]> buckets = new EnumMap<>(Lane.class);
    private final Map<Lane, Map<String, Row>> rowsByLane = new EnumMap<>(Lane.class);
    private final List<Row> rows = new ArrayList<>();
    private long bucketNanos = 1000;
    private long unlisted;

    /** Starts to listen. Needs the cluster's lock. */
    Timeline(Cluster cluster) {
        clock = cluster.clock();
        originNanos = clock.nanos();
        cluster.trace().overhear(this::hear);
        cluster.fabric().onLinkChange(port -> {
            // Both ends tell of it.
            if (port.toString().compareTo(String.valueOf(port.peer())) < 0) {
                note(Lane.LINK, port + " - " + port.peer() + (port.hasLink() ? " came up" : " went down"));
            }
        });
    }

    private void hear(TraceEntry entry) {
        switch (entry) {
            case TraceEntry.Call call when call.verb() == Verb.POST_SEND -> add(Lane.SENT, call.bytes());
            case TraceEntry.Fired fired -> note(Lane.EVENT, fired.event());
            case TraceEntry.Refusal refusal ->
                note(Lane.CALL, refusal.device() + ": " + refusal.verb() + " failed with " + refusal.reason());
            case TraceEntry.Completed completed
            when !completed.status().equals("SUCCESS") && !completed.status().equals("FLUSHED") ->
                note(
                        Lane.COMPLETION,
                        completed.device() + ": " + completed.kind() + " on QP 0x" + Integer.toHexString(completed.qp())
                                + " ended with " + completed.status());
            case TraceEntry.Reported reported
            when !reported.type().equals("COMM_EST") -> note(Lane.ASYNC, reported.device() + ": " + reported.type());
            case TraceEntry.Misuse misuse -> note(Lane.MISUSE, misuse.message());
            default -> {}
        }
    }

    private void note(Lane lane, String text) {
        add(lane, 1);
        Map<String, Row> known = rowsByLane.computeIfAbsent(lane, _ -> new HashMap<>());
        Row row = known.get(text);
        if (row == null && known.size() == MOST_ROWS_PER_LANE) {
            unlisted++;
            return;
        }
        long nanos = elapsedNanos();
        if (row == null) {
            row = new Row(lane, text, nanos);
            known.put(text, row);
            rows.add(row);
        }
        row.lastNanos = nanos;
        row.count++;
    }

    private void add(Lane lane, long amount) {
        int bucket = currentBucket();
        buckets.computeIfAbsent(lane, _ -> new long[BUCKETS])[bucket] += amount;
    }

    /** Makes the buckets twice as long for as long as the present is past the last one. */
    int currentBucket() {
        long nanos = elapsedNanos();
        for (; nanos / bucketNanos >= BUCKETS; bucketNanos *= 2) {
            for (long[] lane : buckets.values()) {
                for (int i = 0; i < BUCKETS; i++) {
                    lane[i] = i < BUCKETS / 2 ? lane[2 * i] + lane[2 * i + 1] : 0;
                }
            }
        }
        return (int) (nanos / bucketNanos);
    }

    long elapsedNanos() {
        return clock.nanos() - originNanos;
    }

    long bucketNanos() {
        return bucketNanos;
    }

    Map<Lane, long[]> lanes() {
        return buckets;
    }

    /** In the order in which each first happened. */
    List<Row> rows() {
        return rows;
    }

    /** How many things are in the lanes and in no row. */
    long unlisted() {
        return unlisted;
    }
}
