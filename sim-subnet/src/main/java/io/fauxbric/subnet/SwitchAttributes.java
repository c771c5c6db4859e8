package io.fauxbric.subnet;

import io.fauxbric.core.ForwardingTables;
import io.fauxbric.core.Groups;
import io.fauxbric.core.Switch;
import io.fauxbric.core.SwitchPort;
import io.fauxbric.subnet.wire.Smp;
import io.fauxbric.subnet.wire.Smp.SwitchInfo;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** SwitchInfo and the forwarding tables. */
final class SwitchAttributes {
    private static final int UNICAST_LIDS = 0xc000;
    private static final int MULTICAST_LIDS = 0x3fff;
    private static final int PORTS_PER_MASK = 16;

    private final Map<Switch, byte[]> lastWritten = new HashMap<>();

    byte[] info(Switch target, byte @Nullable [] written) {
        if (written != null) {
            Refusal.unless(SwitchInfo.LINEAR_TOP.get(written) < UNICAST_LIDS);
            target.tables().setTop(SwitchInfo.LINEAR_TOP.get(written));
            if (SwitchInfo.PORT_STATE_CHANGE.isSet(written)) {
                target.setPortStateChanged(false);
            }
            lastWritten.put(target, written);
        }
        byte[] info = new byte[Smp.BYTES];
        byte[] kept = lastWritten.get(target);
        if (kept != null) {
            SwitchInfo.DEFAULT_PORTS.copy(kept, info);
            SwitchInfo.LIFE_TIME.copy(kept, info);
        }
        SwitchInfo.LINEAR_CAP.set(info, UNICAST_LIDS);
        SwitchInfo.MULTICAST_CAP.set(info, MULTICAST_LIDS);
        SwitchInfo.LINEAR_TOP.set(info, target.tables().top());
        SwitchInfo.PORT_STATE_CHANGE.set(info, target.portStateChanged());
        SwitchInfo.OPTIMIZED_SL_TO_VL.set(info, 1);
        SwitchInfo.PARTITION_ENFORCEMENT_CAP.set(info, SwitchPort.PKEY_SLOTS);
        SwitchInfo.ENFORCEMENT_CAPS.set(info, 0xf);
        SwitchInfo.ENHANCED_PORT_0.set(info, target.spec().enhancedPort0());
        return info;
    }

    static byte[] unicast(Switch target, int block, byte @Nullable [] written) {
        Refusal.unless(block >= 0 && block < UNICAST_LIDS / ForwardingTables.UNICAST_BLOCK);
        if (written != null) {
            target.tables().setBlock(block, written);
            return written;
        }
        byte[] ports = new byte[ForwardingTables.UNICAST_BLOCK];
        for (int i = 0; i < ports.length; i++) {
            int port = target.tables().exit(block * ports.length + i);
            ports[i] = (byte) (port > Smp.MAX_PORTS ? ForwardingTables.NO_ROUTE : port);
        }
        return ports;
    }

    /** A block has 32 groups, and the modifier's top four bits choose 16 ports. */
    static byte[] multicast(Switch target, int modifier, byte @Nullable [] written) {
        int firstPort = (modifier >>> 28) * PORTS_PER_MASK;
        int firstLid = Groups.BROADCAST_LID + (modifier & 0x1ff) * Smp.BLOCK_ENTRIES;
        Refusal.unless(firstPort <= Ports.count(target));
        byte[] masks = new byte[Smp.BYTES];
        for (int i = 0; i < Smp.BLOCK_ENTRIES; i++) {
            BitSet exits = target.tables().exits(firstLid + i);
            if (written != null) {
                int mask = Smp.entry(i).get(written);
                for (int bit = 0; bit < PORTS_PER_MASK; bit++) {
                    exits.set(firstPort + bit, (mask >> bit & 1) != 0);
                }
                target.tables().setExits(firstLid + i, exits);
            }
            long[] words = exits.get(firstPort, firstPort + PORTS_PER_MASK).toLongArray();
            Smp.entry(i).set(masks, words.length == 0 ? 0 : words[0]);
        }
        return masks;
    }
}
