package io.fauxbric.core;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.spec.PortSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A port's GIDs. On RoCE they follow the interface's addresses: each takes the first free slots, and leaves holes. */
public final class GidTable {
    /** A slot in use. */
    public record Entry(Gid gid, GidType type) {}

    private static final long UNIVERSAL_BIT = 0x0200_0000_0000_0000L;

    private final int length;
    private final List<GidType> types;
    private final List<@Nullable Entry> slots = new ArrayList<>(4);

    GidTable(int length, AdapterModel model, PortSpec port, @Nullable NetInterface netdev) {
        this.length = length;
        Protocol protocol = model.get(Attributes.PROTOCOL);
        boolean roce = port.linkLayer() == LinkLayer.ETHERNET && protocol == Protocol.IB;
        types = roce ? roceTypes(model) : List.of();
        Map<Integer, Entry> recorded = port.quirks().gids();
        if (!recorded.isEmpty()) {
            IntStream.rangeClosed(0, Math.min(length - 1, Collections.max(recorded.keySet())))
                    .forEach(slot -> slots.add(recorded.get(slot)));
        } else if (roce) {
            if (netdev != null) {
                add(linkLocal(netdev.mac()));
                netdev.addresses().forEach(prefix -> add(Gid.of(prefix.address())));
            }
        } else if (protocol == Protocol.IWARP && netdev != null) {
            slots.add(new Entry(new Gid(netdev.mac() << 16, 0), GidType.IB));
        } else {
            slots.add(new Entry(new Gid(Gid.LINK_LOCAL_PREFIX, port.guid()), GidType.IB));
        }
    }

    /** The versions of RoCE that an adapter speaks, in the order in which each address gets its slots. */
    public static List<GidType> roceTypes(AdapterModel model) {
        return Stream.of(GidType.ROCE_V1, GidType.ROCE_V2)
                .filter(type -> model.get(type == GidType.ROCE_V1 ? Attributes.ROCE_V1 : Attributes.ROCE_V2))
                .toList();
    }

    /** The link-local address that IPv6 makes from a MAC address (modified EUI-64). */
    public static Gid linkLocal(long mac) {
        return new Gid(Gid.LINK_LOCAL_PREFIX, (mac >>> 24 << 40 | 0xff_fe00_0000L | (mac & 0xff_ffff)) ^ UNIVERSAL_BIT);
    }

    public int length() {
        return length;
    }

    /** The entry in a slot, or null for an empty slot or one past the end. */
    public @Nullable Entry get(int slot) {
        return slot >= 0 && slot < slots.size() ? slots.get(slot) : null;
    }

    /** The slot that holds this GID with this type, or -1. */
    public int indexOf(Gid gid, GidType type) {
        for (int slot = 0; slot < slots.size(); slot++) {
            Entry entry = slots.get(slot);
            if (entry != null && entry.type == type && entry.gid.equals(gid)) {
                return slot;
            }
        }
        return -1;
    }

    void setFirst(Gid gid) {
        slots.set(0, new Entry(gid, GidType.IB));
    }

    void add(Gid gid) {
        for (GidType type : types) {
            if (indexOf(gid, type) < 0) {
                int hole = slots.indexOf(null);
                if (hole >= 0) {
                    slots.set(hole, new Entry(gid, type));
                } else if (slots.size() < length) {
                    slots.add(new Entry(gid, type));
                }
            }
        }
    }

    void remove(Gid gid) {
        slots.replaceAll(entry -> entry != null && entry.gid.equals(gid) ? null : entry);
    }
}
