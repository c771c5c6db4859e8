package io.fauxbric.checks.libibverbs;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.checks.libibverbs.Layouts.AhAttr;
import io.fauxbric.checks.libibverbs.Layouts.QpAttr;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;

/** Converts addresses and a queue pair's attributes to and from their C structures. */
final class Attrs {
    private static final List<QpAttribute> ALL = List.of(QpAttribute.values());

    /** The mask that asks for everything that {@link #readQp} reads. */
    static final int QUERY_MASK =
            ALL.stream().mapToInt(QpAttribute::bit).reduce(QpAttribute.ADDRESS_BIT, (one, other) -> one | other);

    private Attrs() {}

    static void write(Address address, MemorySegment attr) {
        AhAttr.PORT_NUM.set(attr, address.port());
        AhAttr.DLID.set(attr, address.lid());
        AhAttr.SL.set(attr, address.serviceLevel());
        AhAttr.SRC_PATH_BITS.set(attr, address.sourcePathBits());
        AhAttr.STATIC_RATE.set(attr, address.staticRate());
        address.global().ifPresent(route -> {
            AhAttr.IS_GLOBAL.set(attr, 1);
            AhAttr.DGID.set(attr, route.destination().bytes());
            AhAttr.SGID_INDEX.set(attr, route.sourceGidIndex());
            AhAttr.HOP_LIMIT.set(attr, route.hopLimit());
            AhAttr.TRAFFIC_CLASS.set(attr, route.trafficClass());
            AhAttr.FLOW_LABEL.set(attr, route.flowLabel());
        });
    }

    static void write(QpAttributes attributes, MemorySegment attr) {
        for (QpAttribute attribute : ALL) {
            Struct.Part field = QpAttr.of(attribute);
            int value = attributes.get(attribute);
            switch (field.bytes()) {
                case 1 -> new Struct.U8(field.offset()).set(attr, value);
                case 2 -> new Struct.U16(field.offset()).set(attr, value);
                default -> new Struct.U32(field.offset()).set(attr, value);
            }
        }
        write(attributes.address(), QpAttr.AH_ATTR.of(attr));
        write(attributes.alternate(), QpAttr.ALT_AH_ATTR.of(attr));
    }

    static QpAttributes readQp(MemorySegment attr) {
        QpAttributes attributes = QpAttributes.NONE
                .withAddress(readAddress(QpAttr.AH_ATTR.of(attr)))
                .withAlternate(readAddress(QpAttr.ALT_AH_ATTR.of(attr)));
        for (QpAttribute attribute : ALL) {
            Struct.Part field = QpAttr.of(attribute);
            attributes = attributes.with(
                    attribute,
                    switch (field.bytes()) {
                        case 1 -> new Struct.U8(field.offset()).get(attr);
                        case 2 -> new Struct.U16(field.offset()).get(attr);
                        default -> new Struct.U32(field.offset()).get(attr);
                    });
        }
        return attributes;
    }

    private static Address readAddress(MemorySegment attr) {
        return new Address(
                AhAttr.PORT_NUM.get(attr),
                AhAttr.DLID.get(attr),
                AhAttr.SL.get(attr),
                AhAttr.SRC_PATH_BITS.get(attr),
                AhAttr.STATIC_RATE.get(attr),
                AhAttr.IS_GLOBAL.get(attr) == 0
                        ? Optional.empty()
                        : Optional.of(new Address.GlobalRoute(
                                Gid.of(AhAttr.DGID.get(attr)),
                                AhAttr.SGID_INDEX.get(attr),
                                AhAttr.HOP_LIMIT.get(attr),
                                AhAttr.TRAFFIC_CLASS.get(attr),
                                AhAttr.FLOW_LABEL.get(attr))));
    }
}
