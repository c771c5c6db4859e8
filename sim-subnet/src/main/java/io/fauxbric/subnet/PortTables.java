package io.fauxbric.subnet;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.ManagementPort;
import io.fauxbric.core.Port;
import io.fauxbric.subnet.wire.Smp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The tables of a port, a block at a time. An adapter ignores the port numbers in a modifier. */
final class PortTables {
    static final int ARBITRATION_ENTRIES = 8;

    private static final int GUIDS_PER_BLOCK = 8;
    private static final int ALL_OUTPUTS = 1 << 16;
    private static final int ALL_INPUTS = 1 << 17;
    private static final int LOW_PRIORITY = 1;
    private static final int HIGH_PRIORITY = 3;

    private record Arbitration(Port port, int block) {}

    private final Map<Arbitration, byte[]> arbitrations = new HashMap<>();

    private static Port selected(EndPort end, int number) {
        return end instanceof ManagementPort ? Ports.numbered(end, number) : end;
    }

    static int guidCount(EndPort port) {
        return port instanceof AdapterPort adapterPort
                ? Math.min(adapterPort.gids().length(), 0xff)
                : 1;
    }

    static byte[] guids(EndPort end, int block) {
        Refusal.unless(block >= 0 && block < Math.ceilDiv(guidCount(end), GUIDS_PER_BLOCK));
        byte[] data = new byte[Smp.BYTES];
        Smp.FIRST_WORD.set(data, block == 0 ? end.guid() : 0);
        return data;
    }

    static byte[] pkeys(EndPort end, int modifier, byte @Nullable [] written) {
        Port port = selected(end, modifier >>> 16);
        int first = (modifier & 0xffff) * Smp.BLOCK_ENTRIES;
        int count = Math.min(Smp.BLOCK_ENTRIES, port.pkeyTableLength() - first);
        Refusal.unless(count > 0);
        if (written != null) {
            List<Integer> table = new ArrayList<>(port.pkeys());
            table.addAll(Collections.nCopies(Math.max(0, first + count - table.size()), 0));
            for (int i = 0; i < count; i++) {
                table.set(first + i, Smp.entry(i).get(written));
            }
            port.setPkeys(table);
        }
        byte[] data = new byte[Smp.BYTES];
        for (int i = 0; i < count && first + i < port.pkeys().size(); i++) {
            Smp.entry(i).set(data, port.pkey(first + i));
        }
        return data;
    }

    static byte[] lanes(EndPort end, int modifier, byte @Nullable [] written) {
        Port output = selected(end, modifier & 0xff);
        int input = end instanceof ManagementPort
                ? Ports.numbered(end, modifier >> 8 & 0xff).number()
                : 0;
        if (written != null) {
            long table = Smp.FIRST_WORD.getLong(written);
            // The wildcard for outputs leaves out port 0.
            boolean everyOutput = (modifier & ALL_OUTPUTS) != 0 && end instanceof ManagementPort;
            for (Port port : everyOutput ? end.device().ports() : List.of(output)) {
                if ((modifier & ALL_INPUTS) != 0) {
                    port.lanes().setTables(table);
                } else {
                    port.lanes().setTable(input, table);
                }
            }
            return written;
        }
        byte[] data = new byte[Smp.BYTES];
        Smp.FIRST_WORD.set(data, output.lanes().table(input));
        return data;
    }

    /** Kept for whoever reads it back: nothing here queues. */
    byte[] arbitration(EndPort end, int modifier, byte @Nullable [] written) {
        Arbitration key = new Arbitration(selected(end, modifier & 0xffff), modifier >>> 16);
        Refusal.unless(key.block == LOW_PRIORITY || key.block == HIGH_PRIORITY);
        if (written != null) {
            arbitrations.put(key, Arrays.copyOf(written, 2 * ARBITRATION_ENTRIES));
        }
        return Arrays.copyOf(arbitrations.getOrDefault(key, new byte[0]), Smp.BYTES);
    }
}
