package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.AddressLayout;
import io.fauxbric.bridge.abi.QpLayout;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/** The model's addresses and queue pair attributes in the kernel's structures, for verbs and {@code rdma_cm} alike. */
public final class Marshalling {
    private Marshalling() {}

    static Address read(AddressLayout layout, MemorySegment from) {
        return new Address(
                layout.portNum().get(from),
                layout.dlid().get(from),
                layout.sl().get(from),
                layout.srcPathBits().get(from),
                layout.staticRate().get(from),
                layout.isGlobal().get(from) == 0
                        ? Optional.empty()
                        : Optional.of(new Address.GlobalRoute(
                                Gid.of(AddressLayout.DGID.get(from)),
                                layout.sgidIndex().get(from),
                                layout.hopLimit().get(from),
                                layout.trafficClass().get(from),
                                AddressLayout.FLOW_LABEL.get(from))));
    }

    public static void write(Address address, AddressLayout layout, MemorySegment to) {
        layout.portNum().set(to, address.port());
        layout.dlid().set(to, address.lid());
        layout.sl().set(to, address.serviceLevel());
        layout.srcPathBits().set(to, address.sourcePathBits());
        layout.staticRate().set(to, address.staticRate());
        address.global().ifPresent(global -> {
            layout.isGlobal().set(to, 1);
            AddressLayout.DGID.set(to, global.destination().bytes());
            layout.sgidIndex().set(to, global.sourceGidIndex());
            layout.hopLimit().set(to, global.hopLimit());
            layout.trafficClass().set(to, global.trafficClass());
            AddressLayout.FLOW_LABEL.set(to, global.flowLabel());
        });
    }

    /** Writes the numeric attributes. */
    public static void write(QpAttributes attributes, QpLayout layout, MemorySegment to) {
        for (QpAttribute attribute : QpAttribute.values()) {
            layout.field(attribute).set(to, attributes.get(attribute));
        }
    }
}
