package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.UserQpAttr.AhAttr;
import io.fauxbric.bridge.abi.Uverbs.CreateAh;
import io.fauxbric.bridge.abi.Uverbs.QpDest;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.AddressHandle;
import io.fauxbric.verbs.device.SimAh;
import io.fauxbric.verbs.device.SimPd;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Addresses in commands, and address handles. */
final class Addresses {
    private Addresses() {}

    static void createAh(Command command) {
        MemorySegment in = CreateAh.ATTR.of(command.in());
        Address address = new Address(
                AhAttr.PORT_NUM.get(in),
                AhAttr.DLID.get(in),
                AhAttr.SL.get(in),
                AhAttr.SRC_PATH_BITS.get(in),
                AhAttr.STATIC_RATE.get(in),
                AhAttr.IS_GLOBAL.get(in) == 0
                        ? Optional.empty()
                        : Optional.of(new Address.GlobalRoute(
                                Gid.of(AhAttr.DGID.get(in)),
                                AhAttr.SGID_INDEX.get(in),
                                AhAttr.HOP_LIMIT.get(in),
                                AhAttr.TRAFFIC_CLASS.get(in),
                                AhAttr.FLOW_LABEL.get(in))));
        int handle = command.session()
                .handles
                .add(command.get(CreateAh.PD_HANDLE, SimPd.class).createAh(address), 0)
                .number;
        command.out().writeInt(handle);
        // Given 0, the provider would build an Ethernet address by itself.
        command.driverOut().writeInt(handle + 1);
    }

    /** The address handle that a send names by the number from {@link #createAh}. */
    static @Nullable AddressHandle find(Handles handles, int number) {
        Handle handle = handles.find(number - 1);
        return handle != null && handle.resource instanceof SimAh address ? address : null;
    }

    static Address read(MemorySegment dest) {
        return new Address(
                QpDest.PORT_NUM.get(dest),
                QpDest.DLID.get(dest),
                QpDest.SL.get(dest),
                QpDest.SRC_PATH_BITS.get(dest),
                QpDest.STATIC_RATE.get(dest),
                QpDest.IS_GLOBAL.get(dest) == 0
                        ? Optional.empty()
                        : Optional.of(new Address.GlobalRoute(
                                Gid.of(QpDest.DGID.get(dest)),
                                QpDest.SGID_INDEX.get(dest),
                                QpDest.HOP_LIMIT.get(dest),
                                QpDest.TRAFFIC_CLASS.get(dest),
                                QpDest.FLOW_LABEL.get(dest))));
    }

    static void write(MemorySegment dest, Address address) {
        QpDest.PORT_NUM.set(dest, address.port());
        QpDest.DLID.set(dest, address.lid());
        QpDest.SL.set(dest, address.serviceLevel());
        QpDest.SRC_PATH_BITS.set(dest, address.sourcePathBits());
        QpDest.STATIC_RATE.set(dest, address.staticRate());
        address.global().ifPresent(global -> {
            QpDest.IS_GLOBAL.set(dest, 1);
            QpDest.DGID.set(dest, global.destination().bytes());
            QpDest.SGID_INDEX.set(dest, global.sourceGidIndex());
            QpDest.HOP_LIMIT.set(dest, global.hopLimit());
            QpDest.TRAFFIC_CLASS.set(dest, global.trafficClass());
            QpDest.FLOW_LABEL.set(dest, global.flowLabel());
        });
    }
}
