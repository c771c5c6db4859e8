package io.fauxbric.sysfs;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Counter;
import io.fauxbric.core.GidTable;
import io.fauxbric.core.PhysicalState;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/** The directory {@code ports/N} of an adapter. */
final class PortFiles {
    /** The performance agent's counters, which come first in {@link Counter}. */
    private static final Set<Counter> BASIC_COUNTERS = EnumSet.range(Counter.SYMBOL_ERROR, Counter.PORT_RCV_PACKETS);

    private static final Set<Counter> EXTENDED_COUNTERS =
            EnumSet.range(Counter.UNICAST_XMIT_PACKETS, Counter.MULTICAST_RCV_PACKETS);
    /** How long the kernel keeps a reading of the hardware counters, in milliseconds. */
    private static final int LIFESPAN = 10;

    private PortFiles() {}

    static void add(Folder folder, AdapterPort port) {
        folder.live("state", () -> port.state().code() + ": " + port.state())
                .live("phys_state", () -> port.physicalState().code() + ": " + nameOf(port.physicalState()))
                .live("rate", () -> rate(port.rate()))
                .live("lid", () -> "0x" + Integer.toHexString(port.lid()))
                .live("sm_lid", () -> "0x" + Integer.toHexString(port.smLid()))
                .live("lid_mask_count", port::lmc)
                .live("cap_mask", () -> "0x" + HexFormat.of().toHexDigits(port.capabilityMask(), 8))
                .live("link_layer", () -> nameOf(port.linkLayer()))
                .live("sm_sl", port::smServiceLevel);
        addTable(folder.dir("gids"), port.gids().length(), (table, slot) -> addGid(table, port, slot));
        addTable(
                folder.dir("gid_attrs/types"),
                port.gids().length(),
                (table, slot) -> table.live(
                        slot.toString(), () -> used(port, slot).type() == GidType.ROCE_V2 ? "RoCE v2" : "IB/RoCE v1"));
        addTable(
                folder.dir("gid_attrs/ndevs"),
                port.gids().length(),
                (table, slot) -> table.live(slot.toString(), () -> netdev(port, slot)));
        if (port.pkeyTableLength() > 0) {
            addTable(
                    folder.dir("pkeys"),
                    port.pkeyTableLength(),
                    (table, slot) -> table.live(
                            slot.toString(), () -> "0x" + HexFormat.of().toHexDigits(port.pkey(slot), 4)));
        }
        addCounters(folder, port);
    }

    private static void addTable(Folder folder, int length, BiConsumer<Folder, Integer> addSlot) {
        folder.later(table -> IntStream.range(0, length).forEach(slot -> addSlot.accept(table, slot)));
    }

    private static void addGid(Folder table, AdapterPort port, int slot) {
        // Older kernels show an unused InfiniBand slot with the subnet prefix, and a capture keeps that.
        if (port.linkLayer() == LinkLayer.INFINIBAND && port.gids().get(slot) == null) {
            table.text(Integer.toString(slot), Gid.ZERO);
        } else {
            table.live(Integer.toString(slot), () -> {
                GidTable.Entry entry = port.gids().get(slot);
                return entry == null ? Gid.ZERO : entry.gid();
            });
        }
    }

    private static GidTable.Entry used(AdapterPort port, int slot) {
        GidTable.Entry entry = port.gids().get(slot);
        if (entry == null) {
            throw Errno.EINVAL.because("GID " + slot + " of " + port + " is not in use");
        }
        return entry;
    }

    private static String netdev(AdapterPort port, int slot) {
        boolean bound = used(port, slot).type() != GidType.IB
                || port.device().model().get(Attributes.PROTOCOL) == Protocol.IWARP;
        return port.netdev()
                .filter(_ -> bound)
                .orElseThrow(() -> Errno.EINVAL.because("GID " + slot + " of " + port + " has no interface"))
                .name();
    }

    private static void addCounters(Folder folder, AdapterPort port) {
        AdapterModel model = port.device().model();
        if (model.get(Attributes.PORT_COUNTERS)) {
            folder.dir("counters").later(counters -> {
                BASIC_COUNTERS.forEach(counter -> addCounter(counters, port, counter));
                if (model.get(Attributes.EXTENDED_COUNTERS)) {
                    EXTENDED_COUNTERS.forEach(counter -> addCounter(counters, port, counter));
                }
            });
        }
        model.find(Attributes.HW_COUNTERS)
                .ifPresent(names -> folder.dir("hw_counters").later(counters -> {
                    for (String name : names.split(" ", -1)) {
                        counterNamed(name)
                                .ifPresentOrElse(
                                        counter -> addCounter(counters, port, counter), () -> counters.text(name, 0));
                    }
                    counters.offer("lifespan", Folder.line(Folder.OWNER_WRITES, () -> LIFESPAN));
                }));
    }

    private static void addCounter(Folder folder, AdapterPort port, Counter counter) {
        folder.live(fileOf(counter), () -> port.counters().get(counter));
    }

    static Optional<Counter> counterNamed(String file) {
        return Arrays.stream(Counter.values())
                .filter(counter -> fileOf(counter).equals(file))
                .findFirst();
    }

    private static String fileOf(Counter counter) {
        return counter == Counter.VL15_DROPPED ? "VL15_dropped" : counter.key();
    }

    private static String rate(LinkRate rate) {
        return rate.deciGbps() / 10 + (rate.deciGbps() % 10 == 0 ? "" : ".5") + " Gb/sec (" + rate.lanes() + "X "
                + rate.speed() + ")";
    }

    private static String nameOf(PhysicalState state) {
        return switch (state) {
            case POLLING -> "Polling";
            case DISABLED -> "Disabled";
            case LINK_UP -> "LinkUp";
        };
    }

    private static String nameOf(LinkLayer layer) {
        return switch (layer) {
            case INFINIBAND -> "InfiniBand";
            case ETHERNET -> "Ethernet";
            case UNSPECIFIED -> "Unknown";
        };
    }
}
