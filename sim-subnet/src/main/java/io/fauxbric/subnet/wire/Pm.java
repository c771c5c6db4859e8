package io.fauxbric.subnet.wire;

import io.fauxbric.core.Counter;
import java.util.List;

/** The attributes of performance management (IBA 16.1.3 and 16.1.4). */
public final class Pm {
    public static final int PORT_COUNTERS = 0x12;
    public static final int PORT_COUNTERS_EXTENDED = 0x1d;

    public static final int ALL_PORTS = 0xff;
    public static final int HAS_ALL_PORTS = 1 << 8;
    public static final int HAS_EXTENDED_WIDTH = 1 << 9;
    public static final int HAS_TRANSMIT_WAIT = 1 << 12;

    public static final Field PORT_SELECT = new Field(8, 8);
    public static final Field COUNTER_SELECT = new Field(16, 16);
    public static final Field COUNTER_SELECT_2 = new Field(144, 8);

    /** Where a counter stands. Its place in a list is its bit in CounterSelect, and from 16 in CounterSelect2. */
    public record Slot(Counter counter, Field field) {
        Slot(Counter counter, int offset, int bits) {
            this(counter, new Field(offset, bits));
        }
    }

    public static final List<Slot> COUNTERS = List.of(
            new Slot(Counter.SYMBOL_ERROR, 32, 16),
            new Slot(Counter.LINK_ERROR_RECOVERY, 48, 8),
            new Slot(Counter.LINK_DOWNED, 56, 8),
            new Slot(Counter.PORT_RCV_ERRORS, 64, 16),
            new Slot(Counter.PORT_RCV_REMOTE_PHYSICAL_ERRORS, 80, 16),
            new Slot(Counter.PORT_RCV_SWITCH_RELAY_ERRORS, 96, 16),
            new Slot(Counter.PORT_XMIT_DISCARDS, 112, 16),
            new Slot(Counter.PORT_XMIT_CONSTRAINT_ERRORS, 128, 8),
            new Slot(Counter.PORT_RCV_CONSTRAINT_ERRORS, 136, 8),
            new Slot(Counter.LOCAL_LINK_INTEGRITY_ERRORS, 152, 4),
            new Slot(Counter.EXCESSIVE_BUFFER_OVERRUN_ERRORS, 156, 4),
            new Slot(Counter.VL15_DROPPED, 176, 16),
            new Slot(Counter.PORT_XMIT_DATA, 192, 32),
            new Slot(Counter.PORT_RCV_DATA, 224, 32),
            new Slot(Counter.PORT_XMIT_PACKETS, 256, 32),
            new Slot(Counter.PORT_RCV_PACKETS, 288, 32),
            new Slot(Counter.PORT_XMIT_WAIT, 320, 32));

    public static final List<Slot> EXTENDED_COUNTERS = List.of(
            new Slot(Counter.PORT_XMIT_DATA, 64, 64),
            new Slot(Counter.PORT_RCV_DATA, 128, 64),
            new Slot(Counter.PORT_XMIT_PACKETS, 192, 64),
            new Slot(Counter.PORT_RCV_PACKETS, 256, 64),
            new Slot(Counter.UNICAST_XMIT_PACKETS, 320, 64),
            new Slot(Counter.UNICAST_RCV_PACKETS, 384, 64),
            new Slot(Counter.MULTICAST_XMIT_PACKETS, 448, 64),
            new Slot(Counter.MULTICAST_RCV_PACKETS, 512, 64));

    private Pm() {}
}
