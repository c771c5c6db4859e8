package io.fauxbric.core.spec;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.IpPrefix;
import java.net.InetAddress;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;

/** Hands out the identifiers that a description leaves open, in order, around those that it gives. */
final class Assigner {

    /** 198.18.0.0/15 is reserved for tests (RFC 2544), so even a program that bypasses the shim reaches no real host. */
    private static final int MANAGEMENT_SUBNET = 0xc612_0000;

    private static final int FABRIC_SUBNET = 0xc613_0000;
    private static final int SUBNET_BITS = 16;
    private static final int LAST_HOST = 0xfffe;
    private static final int SWITCH_OUI = 0x0002c9;
    /** Leaves room for the port GUIDs and the system image GUID that follow a node GUID. */
    private static final int GUID_STEP = 0x10;

    private final BitSet lids = new BitSet();
    private final Set<InetAddress> addresses = new HashSet<>();
    private int nextLid = 1;
    private int serial;
    private int managementHost;
    private int fabricHost;

    void reserveLids(int base, int lmc) {
        if (base != 0) {
            lids.set(base, base + (1 << lmc));
        }
    }

    void reserve(IpPrefix prefix) {
        addresses.add(prefix.address());
    }

    /** The base of a free, aligned block of LIDs. */
    int lid(int lmc) {
        int count = 1 << lmc;
        int base = Math.ceilDiv(nextLid, count) * count;
        while (!lids.get(base, base + count).isEmpty()) {
            base += count;
        }
        if (base + count - 1 > PortBuilder.LAST_UNICAST_LID) {
            throw new InputException("a subnet has at most " + PortBuilder.LAST_UNICAST_LID + " LIDs");
        }
        nextLid = base + count;
        return base;
    }

    long guid(int oui) {
        return (long) oui << 40 | 0x03_0000_0000L | (long) ++serial * GUID_STEP;
    }

    IpPrefix managementAddress() {
        return free(() -> address(MANAGEMENT_SUBNET, ++managementHost));
    }

    IpPrefix fabricAddress() {
        return free(() -> address(FABRIC_SUBNET, ++fabricHost));
    }

    long switchGuid() {
        return guid(SWITCH_OUI);
    }

    private IpPrefix free(Supplier<InetAddress> next) {
        InetAddress address = next.get();
        while (addresses.contains(address)) {
            address = next.get();
        }
        return new IpPrefix(address, SUBNET_BITS);
    }

    private static InetAddress address(int subnet, int host) {
        if (host > LAST_HOST) {
            throw new InputException(
                    "a cluster has at most " + LAST_HOST + " nodes, and as many ports with an assigned address");
        }
        return new Gid(0, 0xffffL << 32 | Integer.toUnsignedLong(subnet | host)).address();
    }
}
