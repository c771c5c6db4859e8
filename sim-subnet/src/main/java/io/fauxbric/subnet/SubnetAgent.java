package io.fauxbric.subnet;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.Port;
import io.fauxbric.core.Switch;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.spec.SwitchSpec;
import io.fauxbric.subnet.wire.Mad;
import io.fauxbric.subnet.wire.Smp;
import io.fauxbric.subnet.wire.Smp.NodeInfo;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The subnet management agent of every adapter and switch (IBA 14.3). */
final class SubnetAgent {
    private static final int MELLANOX = 0x02c9;
    private static final int PROTECTS_READS = 2;

    final PortInfos portInfos = new PortInfos();
    final SwitchAttributes switches = new SwitchAttributes();

    private final PortTables tables = new PortTables();

    /** Answers a Get or a Set, unless its M_Key is wrong. */
    byte @Nullable [] answer(EndPort end, Port entry, byte[] request) {
        boolean set = Mad.METHOD.get(request) == Mad.SET;
        boolean trusted = portInfos.acceptsKey(end, Mad.M_KEY.getLong(request));
        if (!trusted && (set || portInfos.keyProtection(end) >= PROTECTS_READS)) {
            portInfos.countKeyViolation(end);
            return null;
        }
        int attribute = Mad.ATTRIBUTE.get(request);
        int modifier = Mad.MODIFIER.get(request);
        byte[] written = set ? Mad.SMP_DATA.getBytes(request) : null;
        byte[] response = Mad.response(request, 0);
        try {
            if (Mad.CLASS_VERSION.get(request) != 1) {
                throw new Refusal(Mad.BAD_VERSION);
            }
            byte[] data = access(end, entry, attribute, modifier, written);
            if (attribute == Smp.PORT_INFO && !trusted && portInfos.keyProtection(end) > 0) {
                Smp.PortInfo.M_KEY.set(data, 0);
            }
            Mad.SMP_DATA.setBytes(response, data);
        } catch (Refusal refusal) {
            Mad.STATUS.set(response, refusal.status);
        }
        return response;
    }

    /** Stores {@code written}, if given, and returns the attribute. */
    private byte[] access(EndPort end, Port entry, int attribute, int modifier, byte @Nullable [] written) {
        return switch (attribute) {
            case Smp.NODE_INFO -> readOnly(nodeInfo(end, entry), written);
            case Smp.NODE_DESCRIPTION -> readOnly(description(end), written);
            case Smp.PORT_INFO -> portInfos.access(portOf(end, modifier), entry, written);
            case Smp.MELLANOX_PORT_INFO -> {
                if (Smp.NodeInfo.VENDOR_ID.get(nodeInfo(end, entry)) != MELLANOX) {
                    throw new Refusal(Mad.BAD_ATTRIBUTE);
                }
                yield Rates.mellanoxPortInfo(portOf(end, modifier), written);
            }
            case Smp.GUID_INFO -> readOnly(PortTables.guids(end, modifier), written);
            case Smp.PKEY_TABLE -> PortTables.pkeys(end, modifier, written);
            case Smp.SL_TO_VL_TABLE -> PortTables.lanes(end, modifier, written);
            case Smp.VL_ARBITRATION_TABLE -> tables.arbitration(end, modifier, written);
            case Smp.SWITCH_INFO -> switches.info(switchOf(end), written);
            case Smp.LINEAR_FORWARDING_TABLE -> SwitchAttributes.unicast(switchOf(end), modifier, written);
            case Smp.MULTICAST_FORWARDING_TABLE -> SwitchAttributes.multicast(switchOf(end), modifier, written);
            default -> throw new Refusal(Mad.BAD_ATTRIBUTE);
        };
    }

    /** The modifier's top bit only says that the manager knows of extended speeds. */
    private static Port portOf(EndPort end, int modifier) {
        return Ports.numbered(end, modifier & Integer.MAX_VALUE);
    }

    private static Switch switchOf(EndPort end) {
        if (end.device() instanceof Switch found) {
            return found;
        }
        throw new Refusal(Mad.BAD_ATTRIBUTE);
    }

    private static byte[] readOnly(byte[] attribute, byte @Nullable [] written) {
        if (written != null) {
            throw new Refusal(Mad.BAD_ATTRIBUTE);
        }
        return attribute;
    }

    static byte[] description(EndPort end) {
        return Arrays.copyOf(end.device().description().getBytes(StandardCharsets.UTF_8), Smp.BYTES);
    }

    static byte[] nodeInfo(EndPort end, Port entry) {
        byte[] info = new byte[Smp.BYTES];
        NodeInfo.BASE_VERSION.set(info, 1);
        NodeInfo.CLASS_VERSION.set(info, 1);
        NodeInfo.PORTS.set(info, Ports.count(end.device()));
        NodeInfo.PORT_GUID.set(info, end.guid());
        NodeInfo.PARTITION_CAP.set(info, end.pkeyTableLength());
        NodeInfo.LOCAL_PORT.set(info, entry.number());
        if (end.device() instanceof Adapter adapter) {
            NodeInfo.TYPE.set(info, NodeInfo.TYPE_ADAPTER);
            NodeInfo.SYSTEM_IMAGE_GUID.set(info, adapter.spec().systemImageGuid());
            NodeInfo.NODE_GUID.set(info, adapter.spec().nodeGuid());
            NodeInfo.DEVICE_ID.set(info, adapter.model().get(Attributes.PCI_DEVICE));
            NodeInfo.REVISION.set(info, adapter.model().get(Attributes.HW_VER));
            NodeInfo.VENDOR_ID.set(info, adapter.model().get(Attributes.VENDOR_ID));
        } else {
            SwitchSpec spec = switchOf(end).spec();
            NodeInfo.TYPE.set(info, NodeInfo.TYPE_SWITCH);
            NodeInfo.SYSTEM_IMAGE_GUID.set(info, spec.systemImageGuid());
            NodeInfo.NODE_GUID.set(info, spec.guid());
            NodeInfo.DEVICE_ID.set(info, spec.deviceId());
            NodeInfo.VENDOR_ID.set(info, spec.vendorId());
        }
        return info;
    }
}
