package io.fauxbric.core.trace;

import io.fauxbric.core.base.Errno;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/** One thing that happened. Devices and ports have the names that events use. Each prints as one line. */
public sealed interface TraceEntry {
    /** The time on the cluster's clock. */
    long nanos();

    /**
     * A program's call on a device. A list of work requests is one call for each.
     *
     * @param qp the number of the queue pair that it is about, or 0
     * @param id the work request's id, or 0
     * @param bytes the size of the request or the region, or 0
     * @param detail the opcode, the QP type or the state asked for, or empty
     */
    record Call(long nanos, String device, Verb verb, int qp, long id, long bytes, String detail)
            implements TraceEntry {
        @Override
        public String toString() {
            return line(
                    nanos,
                    device,
                    verb + field("", detail) + field("qp", qp) + field("id", id) + field("bytes", bytes));
        }
    }

    /** The device's latest call of this kind failed. */
    record Refusal(long nanos, String device, Verb verb, Errno errno, String reason) implements TraceEntry {
        @Override
        public String toString() {
            return line(nanos, device, verb + " failed with " + reason);
        }
    }

    /**
     * The packets of one message or acknowledgement.
     *
     * @param to the port that took them all, or null if they were lost
     * @param bytes headers included
     */
    record Packets(long nanos, String from, @Nullable String to, long count, long bytes) implements TraceEntry {
        @Override
        public String toString() {
            return line(
                    nanos,
                    from,
                    (to == null ? "lost" : "sent to " + to) + field("packets", count) + field("bytes", bytes));
        }
    }

    /** A work request's completion. */
    record Completed(long nanos, String device, int qp, long id, String kind, String status, long bytes)
            implements TraceEntry {
        @Override
        public String toString() {
            return line(
                    nanos,
                    device,
                    "completed " + kind + " " + status + field("qp", qp) + field("id", id) + field("bytes", bytes));
        }
    }

    /**
     * An asynchronous event of a device.
     *
     * @param subject the number of the port or the queue pair that it is about, or 0
     */
    record Reported(long nanos, String device, String type, int subject) implements TraceEntry {
        @Override
        public String toString() {
            return line(nanos, device, "reported " + type + field("for", subject));
        }
    }

    /** One of the user's events took effect. */
    record Fired(long nanos, String event) implements TraceEntry {
        @Override
        public String toString() {
            return line(nanos, "event", event);
        }
    }

    /**
     * A program broke a rule of a strict cluster.
     *
     * @param object such as {@code QP 0x1a2}
     */
    record Misuse(long nanos, String device, String process, String object, String rule, String detail)
            implements TraceEntry {
        /** The finding, without its time. */
        public String message() {
            return rule + ": " + process + " on " + device + ", " + object + ": " + detail;
        }

        @Override
        public String toString() {
            return line(nanos, "strict", message());
        }
    }

    private static String line(long nanos, String subject, String text) {
        return BigDecimal.valueOf(nanos, 9).toPlainString() + " " + subject + " " + text;
    }

    private static String field(String name, long value) {
        return value == 0 ? "" : " " + name + " " + Long.toUnsignedString(value);
    }

    private static String field(String name, String value) {
        return value.isEmpty() ? "" : " " + name + value;
    }
}
