package io.fauxbric.core;

/** One port's counters. */
@SuppressWarnings("EnumOrdinal") // An array keeps counting off the heap's hot path.
public final class Counters {
    private static final int COUNT = Counter.values().length;

    private final long[] values = new long[COUNT];
    private final boolean extended;
    private final Traffic traffic;

    Counters(boolean extended, Traffic traffic) {
        this.traffic = traffic;
        this.extended = extended;
    }

    public long get(Counter counter) {
        traffic.count();
        // One that started at the largest long has overflowed, which spares the data path a check.
        long value = values[counter.ordinal()];
        return value < 0 ? counter.maximum(extended) : Math.min(value, counter.maximum(extended));
    }

    public void add(Counter counter, long amount) {
        values[counter.ordinal()] += amount;
    }

    public void set(Counter counter, long value) {
        traffic.count();
        values[counter.ordinal()] = value;
    }

    void addTraffic(boolean transmitted, boolean multicast, long packets, long bytes) {
        if (transmitted) {
            add(Counter.PORT_XMIT_DATA, bytes / 4);
            add(Counter.PORT_XMIT_PACKETS, packets);
            add(multicast ? Counter.MULTICAST_XMIT_PACKETS : Counter.UNICAST_XMIT_PACKETS, packets);
        } else {
            add(Counter.PORT_RCV_DATA, bytes / 4);
            add(Counter.PORT_RCV_PACKETS, packets);
            add(multicast ? Counter.MULTICAST_RCV_PACKETS : Counter.UNICAST_RCV_PACKETS, packets);
        }
    }
}
