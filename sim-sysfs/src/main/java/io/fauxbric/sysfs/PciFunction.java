package io.fauxbric.sysfs;

import io.fauxbric.core.spec.PciAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One PCI function, and its configuration space as {@code linux/pci_regs.h} lays it out.
 *
 * @param generation that of its PCI Express link, or 0 where it has none
 * @param secondary a bridge's first bus
 * @param subordinate a bridge's last bus
 */
record PciFunction(
        PciAddress address, Role role, Identity identity, int generation, int lanes, int secondary, int subordinate) {
    /** With {@code PCI_EXP_TYPE_*}. */
    enum Role {
        ENDPOINT(0),
        ROOT_PORT(4),
        UPSTREAM_PORT(5),
        DOWNSTREAM_PORT(6),
        HOST_BRIDGE(9);

        private final int portType;

        Role(int portType) {
            this.portType = portType;
        }
    }

    record Identity(int vendor, int device, int classCode, int revision) {}

    private static final int PCI_CFG_SPACE_SIZE = 256;
    private static final int PCI_CFG_SPACE_EXP_SIZE = 4096;
    private static final int PCI_COMMAND = 0x04;
    private static final int PCI_STATUS = 0x06;
    private static final int PCI_CLASS_REVISION = 0x08;
    private static final int PCI_HEADER_TYPE = 0x0e;
    private static final int PCI_BASE_ADDRESS_0 = 0x10;
    private static final int PCI_PRIMARY_BUS = 0x18;
    private static final int PCI_IO_BASE = 0x1c;
    private static final int PCI_MEMORY_BASE = 0x20;
    private static final int PCI_PREF_MEMORY_BASE = 0x24;
    private static final int PCI_SUBSYSTEM_VENDOR_ID = 0x2c;
    private static final int PCI_CAPABILITY_LIST = 0x34;
    private static final int PCI_STATUS_CAP_LIST = 0x10;
    private static final int PCI_CAP_ID_EXP = 0x10;
    private static final int PCI_EXP_FLAGS = 2;
    private static final int PCI_EXP_DEVCAP = 4;
    private static final int PCI_EXP_DEVCTL = 8;
    private static final int PCI_EXP_LNKCAP = 12;
    private static final int PCI_EXP_LNKSTA = 18;
    private static final int PCI_EXP_LNKCAP2 = 44;
    private static final int PCI_EXP_LNKCTL2 = 48;

    private static final int EXPRESS_CAPABILITY = 0x60;
    private static final int MEMORY_MASTER_NO_INTX = 0x0406;
    private static final int BAR_64_BIT_PREFETCHABLE = 0x0c;
    private static final int PAYLOAD_512 = 2;
    private static final int PAYLOAD_256_READ_4096 = 0x5030;
    private static final long MEMORY_BASE = 0x2000_0000_0000L;
    private static final long BAR_BYTES = 1 << 20;
    private static final int ENDPOINT_RESOURCES = 13;
    private static final int BRIDGE_RESOURCES = 17;
    private static final int PREFETCHABLE_WINDOW = 15;
    private static final long BAR_RESOURCE_FLAGS = 0x14220c;
    private static final long WINDOW_RESOURCE_FLAGS = 0x102201;

    boolean isBridge() {
        return role != Role.ENDPOINT && role != Role.HOST_BRIDGE;
    }

    int subsystemVendor() {
        return role == Role.ENDPOINT ? identity.vendor : 0;
    }

    int subsystemDevice() {
        return role == Role.ENDPOINT ? identity.device : 0;
    }

    byte[] config() {
        ByteBuffer space = ByteBuffer.allocate(generation > 0 ? PCI_CFG_SPACE_EXP_SIZE : PCI_CFG_SPACE_SIZE)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0, identity.device << 16 | identity.vendor)
                .putShort(PCI_COMMAND, (short) MEMORY_MASTER_NO_INTX)
                .putInt(PCI_CLASS_REVISION, identity.classCode << 8 | identity.revision);
        if (isBridge()) {
            // A base above its limit closes the I/O and 32-bit windows.
            space.put(PCI_HEADER_TYPE, (byte) 1)
                    .putInt(PCI_PRIMARY_BUS, subordinate << 16 | secondary << 8 | address.bus())
                    .put(PCI_IO_BASE, (byte) 0xf0)
                    .putShort(PCI_MEMORY_BASE, (short) 0xfff0)
                    .putShort(PCI_PREF_MEMORY_BASE, (short) ((memoryStart() >> 16 & 0xfff0) | 1))
                    .putShort(PCI_PREF_MEMORY_BASE + 2, (short) ((memoryEnd() >> 16 & 0xfff0) | 1))
                    .putInt(PCI_PREF_MEMORY_BASE + 4, (int) (memoryStart() >> 32))
                    .putInt(PCI_PREF_MEMORY_BASE + 8, (int) (memoryEnd() >> 32));
        } else if (role == Role.ENDPOINT) {
            space.putLong(PCI_BASE_ADDRESS_0, memoryStart() | BAR_64_BIT_PREFETCHABLE)
                    .putInt(PCI_SUBSYSTEM_VENDOR_ID, subsystemDevice() << 16 | subsystemVendor());
        }
        if (generation > 0) {
            int link = lanes << 4 | generation;
            space.putShort(PCI_STATUS, (short) PCI_STATUS_CAP_LIST)
                    .put(PCI_CAPABILITY_LIST, (byte) EXPRESS_CAPABILITY)
                    .put(EXPRESS_CAPABILITY, (byte) PCI_CAP_ID_EXP)
                    .putShort(EXPRESS_CAPABILITY + PCI_EXP_FLAGS, (short) (role.portType << 4 | 2))
                    .putInt(EXPRESS_CAPABILITY + PCI_EXP_DEVCAP, PAYLOAD_512)
                    .putShort(EXPRESS_CAPABILITY + PCI_EXP_DEVCTL, (short) PAYLOAD_256_READ_4096)
                    .putInt(EXPRESS_CAPABILITY + PCI_EXP_LNKCAP, link)
                    .putShort(EXPRESS_CAPABILITY + PCI_EXP_LNKSTA, (short) link)
                    .putInt(EXPRESS_CAPABILITY + PCI_EXP_LNKCAP2, (2 << generation) - 2)
                    .putShort(EXPRESS_CAPABILITY + PCI_EXP_LNKCTL2, (short) generation);
        }
        return space.array();
    }

    /** The text of the {@code resource} file. */
    String resources() {
        List<String> lines = new ArrayList<>(
                Collections.nCopies(isBridge() ? BRIDGE_RESOURCES : ENDPOINT_RESOURCES, resource(0, 0, 0)));
        if (isBridge()) {
            lines.set(PREFETCHABLE_WINDOW, resource(memoryStart(), memoryEnd(), WINDOW_RESOURCE_FLAGS));
        } else if (role == Role.ENDPOINT) {
            lines.set(0, resource(memoryStart(), memoryEnd(), BAR_RESOURCE_FLAGS));
        }
        return String.join("\n", lines);
    }

    private static String resource(long start, long end, long flags) {
        return "0x%016x 0x%016x 0x%016x".formatted(start, end, flags);
    }

    /** Memory follows the address, so a bridge's window holds the BARs of every bus behind it. */
    private long memoryStart() {
        return isBridge()
                ? busMemory(secondary)
                : busMemory(address.bus()) + (address.device() << 3 | address.function()) * BAR_BYTES;
    }

    private long memoryEnd() {
        return (isBridge() ? busMemory(subordinate + 1) : memoryStart() + BAR_BYTES) - 1;
    }

    private long busMemory(int bus) {
        return MEMORY_BASE + (address.domain() * 256L + bus) * 256 * BAR_BYTES;
    }
}
