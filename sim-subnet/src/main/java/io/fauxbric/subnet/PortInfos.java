package io.fauxbric.subnet;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Counter;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.ManagementPort;
import io.fauxbric.core.PhysicalState;
import io.fauxbric.core.Port;
import io.fauxbric.core.PortState;
import io.fauxbric.core.SwitchPort;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.Mtu;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.subnet.wire.Field;
import io.fauxbric.subnet.wire.Mad;
import io.fauxbric.subnet.wire.Sa;
import io.fauxbric.subnet.wire.Smp;
import io.fauxbric.subnet.wire.Smp.PortInfo;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The PortInfo attribute (IBA 14.2.5.6): a view of a port, and the fields that nothing else in the model reads. */
final class PortInfos {
    static final int SWITCH_MTU = 4096;

    private static final int RESPONSE_TIME = 16;
    private static final int OPENSM_ERROR_THRESHOLDS = 0x88;

    private static final List<Field> KEPT = List.of(
            PortInfo.VL_HIGH_LIMIT,
            PortInfo.STALL_COUNT_AND_HOQ_LIFE,
            PortInfo.FILTER_RAW,
            PortInfo.ERROR_THRESHOLDS,
            PortInfo.NEIGHBOR_MTU);
    private static final List<Field> KEPT_BY_END_PORTS = List.of(
            PortInfo.M_KEY,
            PortInfo.M_KEY_LEASE,
            PortInfo.M_KEY_PROTECTION,
            PortInfo.M_KEY_VIOLATIONS,
            PortInfo.SUBNET_TIMEOUT);
    private static final byte[] UNWRITTEN = unwritten();

    private final Map<Port, byte[]> kept = new HashMap<>();
    private final Deque<Runnable> linkChanges = new ArrayDeque<>();

    private static byte[] unwritten() {
        byte[] info = new byte[Smp.BYTES];
        PortInfo.LINK_DOWN_DEFAULT.set(info, PhysicalState.POLLING.code());
        PortInfo.VL_ARBITRATION_HIGH_CAP.set(info, PortTables.ARBITRATION_ENTRIES);
        PortInfo.VL_ARBITRATION_LOW_CAP.set(info, PortTables.ARBITRATION_ENTRIES);
        PortInfo.SUBNET_TIMEOUT.set(info, Sa.LIFETIME);
        PortInfo.RESPONSE_TIME.set(info, RESPONSE_TIME);
        PortInfo.ERROR_THRESHOLDS.set(info, OPENSM_ERROR_THRESHOLDS);
        return info;
    }

    private byte[] keptOf(Port port) {
        return kept.getOrDefault(port, UNWRITTEN);
    }

    boolean acceptsKey(EndPort port, long key) {
        long own = PortInfo.M_KEY.getLong(keptOf(port));
        return own == 0 || own == key;
    }

    int keyProtection(EndPort port) {
        return PortInfo.M_KEY_PROTECTION.get(keptOf(port));
    }

    /** Only for a port that has been given an M_Key. */
    void countKeyViolation(EndPort port) {
        byte[] info = keptOf(port);
        PortInfo.M_KEY_VIOLATIONS.set(info, Math.min(0xffff, PortInfo.M_KEY_VIOLATIONS.get(info) + 1));
    }

    byte[] access(Port port, Port entry, byte @Nullable [] written) {
        if (written != null) {
            check(port, written);
            write(port, written);
        }
        byte[] info = keptOf(port).clone();
        boolean infiniband = port.linkLayer() == LinkLayer.INFINIBAND;
        PortInfo.LOCAL_PORT.set(info, entry.number());
        PortInfo.STATE.set(info, (infiniband ? port.state() : PortState.DOWN).code());
        PortInfo.PHYSICAL_STATE.set(info, (infiniband ? port.physicalState() : PhysicalState.DISABLED).code());
        PortInfo.VL_CAP.set(info, port.vlCapability());
        PortInfo.OPERATIONAL_VLS.set(info, port.lanes().operational());
        PortInfo.MTU_CAP.set(info, mtuCap(port));
        if (port instanceof AdapterPort adapterPort) {
            PortInfo.NEIGHBOR_MTU.set(info, Mtu.code(adapterPort.activeMtu()));
        } else if (!PortInfo.NEIGHBOR_MTU.isSet(info)) {
            PortInfo.NEIGHBOR_MTU.set(info, mtuCap(Objects.requireNonNullElse(port.peer(), port)));
        }
        Rates.read(port, info);
        if (port instanceof EndPort end) {
            readAddresses(end, info);
        } else if (port instanceof SwitchPort external) {
            PortInfo.ENFORCE_INBOUND.set(info, external.checksInbound());
            PortInfo.ENFORCE_OUTBOUND.set(info, external.checksOutbound());
        }
        return info;
    }

    private static void readAddresses(EndPort port, byte[] info) {
        PortInfo.GID_PREFIX.set(info, port.gidPrefix());
        PortInfo.LID.set(info, port.lid());
        PortInfo.LMC.set(info, port.lmc());
        PortInfo.SM_LID.set(info, port.smLid());
        PortInfo.SM_SL.set(info, port.smServiceLevel());
        PortInfo.CAPABILITY_MASK.set(info, port.capabilityMask());
        PortInfo.GUID_CAP.set(info, PortTables.guidCount(port));
        PortInfo.PKEY_VIOLATIONS.set(info, port.counters().get(Counter.PKEY_VIOLATIONS));
        PortInfo.QKEY_VIOLATIONS.set(info, port.counters().get(Counter.QKEY_VIOLATIONS));
        if ((port.capabilityMask() & PortInfo.HAS_MASK_2) != 0) {
            PortInfo.CAPABILITY_MASK_2.set(info, Rates.capabilities(port));
        }
    }

    private static int mtuCap(Port port) {
        return Mtu.code(port instanceof AdapterPort adapterPort ? adapterPort.maxMtu() : SWITCH_MTU);
    }

    private static void check(Port port, byte[] info) {
        int state = PortInfo.STATE.get(info);
        int now = port.state().code();
        int physical = PortInfo.PHYSICAL_STATE.get(info);
        Refusal.unless(port.linkLayer() == LinkLayer.INFINIBAND);
        // A port moves up one state at a time, and only its link takes it to INIT.
        Refusal.unless(state <= PortState.DOWN.code()
                || (state >= PortState.ARMED.code()
                        && state <= PortState.ACTIVE.code()
                        && (state == now || state == now + 1)));
        Refusal.unless(physical <= PhysicalState.DISABLED.code() && (physical == 0 || state <= PortState.DOWN.code()));
        Refusal.unless(PortInfo.OPERATIONAL_VLS.get(info) <= port.vlCapability());
        Refusal.unless(PortInfo.NEIGHBOR_MTU.get(info) <= mtuCap(port));
        Refusal.unless(port instanceof SwitchPort
                || (isUnicastOrNone(PortInfo.LID.get(info)) && isUnicastOrNone(PortInfo.SM_LID.get(info))));
        Rates.check(port, info);
    }

    /** Newer adapters show the permissive LID until they have one, and tools write back what they read. */
    private static boolean isUnicastOrNone(int lid) {
        return lid <= PortBuilder.LAST_UNICAST_LID || lid == Mad.PERMISSIVE_LID;
    }

    private void write(Port port, byte[] info) {
        byte[] own = kept.computeIfAbsent(port, key -> UNWRITTEN.clone());
        for (Field field : KEPT) {
            field.copy(info, own);
        }
        if (PortInfo.LINK_DOWN_DEFAULT.isSet(info)) {
            PortInfo.LINK_DOWN_DEFAULT.copy(info, own);
        }
        if (PortInfo.OPERATIONAL_VLS.isSet(info)) {
            port.lanes().setOperational(PortInfo.OPERATIONAL_VLS.get(info));
        }
        Rates.write(port, info);
        if (port instanceof EndPort end) {
            KEPT_BY_END_PORTS.forEach(field -> field.copy(info, own));
            writeAddresses(end, info);
        } else if (port instanceof SwitchPort external) {
            external.enforcePartitions(PortInfo.ENFORCE_INBOUND.isSet(info), PortInfo.ENFORCE_OUTBOUND.isSet(info));
        }
        int state = PortInfo.STATE.get(info);
        if (state >= PortState.ARMED.code()) {
            port.setState(state == PortState.ARMED.code() ? PortState.ARMED : PortState.ACTIVE);
        } else if (state == PortState.DOWN.code() || PortInfo.PHYSICAL_STATE.isSet(info)) {
            linkChanges.add(() -> changeLink(port, PortInfo.PHYSICAL_STATE.get(info)));
        }
    }

    private static void writeAddresses(EndPort port, byte[] info) {
        port.setGidPrefix(PortInfo.GID_PREFIX.getLong(info));
        port.setLid(PortInfo.LID.get(info), PortInfo.LMC.get(info));
        port.setManager(PortInfo.SM_LID.get(info), PortInfo.SM_SL.get(info));
        port.counters().set(Counter.PKEY_VIOLATIONS, PortInfo.PKEY_VIOLATIONS.get(info));
        port.counters().set(Counter.QKEY_VIOLATIONS, PortInfo.QKEY_VIOLATIONS.get(info));
        if (PortInfo.CLIENT_REREGISTER.isSet(info) && (port.capabilityMask() & PortInfo.HAS_CLIENT_REREGISTER) != 0) {
            port.askToReregister();
        }
        if (port instanceof AdapterPort adapterPort && PortInfo.NEIGHBOR_MTU.isSet(info)) {
            adapterPort.setActiveMtu(Mtu.bytes(PortInfo.NEIGHBOR_MTU.get(info)));
        }
        // No manager moves the state of a base port 0.
        if (port instanceof ManagementPort zero && !zero.device().spec().enhancedPort0()) {
            port.setState(PortState.ACTIVE);
        }
    }

    /** Does the part of a Set that waits until the response has left, since that may need the link. */
    void changeLinks() {
        while (!linkChanges.isEmpty()) {
            linkChanges.remove().run();
        }
    }

    private static void changeLink(Port port, int physical) {
        if (physical == PhysicalState.DISABLED.code()) {
            port.setDisabled(true);
        } else if (physical != 0 && port.physicalState() == PhysicalState.DISABLED) {
            port.setDisabled(false);
        } else {
            port.retrain();
        }
    }
}
