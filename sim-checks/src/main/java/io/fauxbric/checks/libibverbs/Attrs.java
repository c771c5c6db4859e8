package io.fauxbric.checks.libibverbs;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.checks.libibverbs.Layouts.AhAttr;
import io.fauxbric.checks.libibverbs.Layouts.QpAttr;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.Optional;
import java.util.function.ToIntFunction;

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
            if (!attributes.has(attribute)) {
                continue;
            }
            Struct.Part field = QpAttr.of(attribute);
            int value = attributes.get(attribute);
            switch (field.bytes()) {
                case 1 -> new Struct.U8(field.offset()).set(attr, value);
                case 2 -> new Struct.U16(field.offset()).set(attr, value);
                default -> new Struct.U32(field.offset()).set(attr, value);
            }
        }
        if (attributes.hasAddress()) {
            write(attributes.address(), QpAttr.AH_ATTR.of(attr));
        }
        if (attributes.hasAlternate()) {
            write(attributes.alternate(), QpAttr.ALT_AH_ATTR.of(attr));
        }
    }

    /** From a copy on the heap, which is several times quicker to read field by field until the JIT has done its best. */
    static QpAttributes readQp(MemorySegment attr) {
        ByteBuffer copy = ByteBuffer.wrap(attr.asSlice(0, QpAttr.BYTES).toArray(JAVA_BYTE))
                .order(ByteOrder.LITTLE_ENDIAN);
        return QpAttributes.all(
                attribute -> read(copy, QpAttr.of(attribute)),
                readAddress(copy, QpAttr.AH_ATTR.offset()),
                readAddress(copy, QpAttr.ALT_AH_ATTR.offset()));
    }

    private static int read(ByteBuffer struct, Struct.Part field) {
        return switch (field.bytes()) {
            case 1 -> Byte.toUnsignedInt(struct.get(field.offset()));
            case 2 -> struct.getChar(field.offset());
            default -> struct.getInt(field.offset());
        };
    }

    private static Address readAddress(ByteBuffer struct, int at) {
        ToIntFunction<Struct.U8> u8 = field -> Byte.toUnsignedInt(struct.get(at + field.offset()));
        byte[] gid = new byte[Gid.BYTES];
        struct.get(at + AhAttr.DGID.offset(), gid);
        return new Address(
                u8.applyAsInt(AhAttr.PORT_NUM),
                struct.getChar(at + AhAttr.DLID.offset()),
                u8.applyAsInt(AhAttr.SL),
                u8.applyAsInt(AhAttr.SRC_PATH_BITS),
                u8.applyAsInt(AhAttr.STATIC_RATE),
                u8.applyAsInt(AhAttr.IS_GLOBAL) == 0
                        ? Optional.empty()
                        : Optional.of(new Address.GlobalRoute(
                                Gid.of(gid),
                                u8.applyAsInt(AhAttr.SGID_INDEX),
                                u8.applyAsInt(AhAttr.HOP_LIMIT),
                                u8.applyAsInt(AhAttr.TRAFFIC_CLASS),
                                struct.getInt(at + AhAttr.FLOW_LABEL.offset()))));
    }
}
