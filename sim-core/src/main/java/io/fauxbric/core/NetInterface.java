package io.fauxbric.core;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.spec.InterfaceSpec;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node's network interface and its addresses. */
public final class NetInterface {
    public enum Kind {
        LOOPBACK,
        ETHERNET,
        IPOIB
    }

    /** The flags byte and QP number that start an IPoIB link address. */
    private static final int IPOIB_QPN = 0x48;

    private final Node node;
    private final InterfaceSpec spec;
    private final int index;
    private final Kind kind;
    private final @Nullable AdapterPort port;
    private final List<IpPrefix> addresses;

    NetInterface(Node node, InterfaceSpec spec, int index, Kind kind, @Nullable AdapterPort port) {
        this.node = node;
        this.spec = spec;
        this.index = index;
        this.kind = kind;
        this.port = port;
        this.addresses = new ArrayList<>(spec.addresses());
    }

    public Node node() {
        return node;
    }

    public String name() {
        return spec.name();
    }

    /** The kernel's ifindex, from 1. */
    public int index() {
        return index;
    }

    public Kind kind() {
        return kind;
    }

    public int mtu() {
        return spec.mtu();
    }

    public long mac() {
        return spec.mac();
    }

    /** Six bytes, or twenty for IPoIB. */
    public byte[] linkAddress() {
        if (kind == Kind.IPOIB && port != null) {
            return ByteBuffer.allocate(20)
                    .putInt(IPOIB_QPN)
                    .putLong(port.gidPrefix())
                    .putLong(port.guid())
                    .array();
        }
        return spec.macBytes();
    }

    /** The RDMA port that it runs on. */
    public Optional<AdapterPort> port() {
        return Optional.ofNullable(port);
    }

    public boolean hasCarrier() {
        return port == null || port.state() == PortState.ACTIVE;
    }

    boolean isPresent() {
        return port == null || port.device().isPresent();
    }

    public List<IpPrefix> addresses() {
        return Collections.unmodifiableList(addresses);
    }

    public void addAddress(IpPrefix prefix) {
        node.cluster().addresses().claim(prefix, this);
        addresses.add(prefix);
        changed(prefix.address(), true);
    }

    public void removeAddress(InetAddress address) {
        if (!addresses.removeIf(prefix -> prefix.address().equals(address))) {
            throw new InputException(this + " does not have the address " + address.getHostAddress());
        }
        node.cluster().addresses().release(address);
        changed(address, false);
    }

    private void changed(InetAddress address, boolean added) {
        node.cluster().fabric().invalidateRoutes();
        if (port != null) {
            port.addressChanged(address, added);
        }
    }

    @Override
    public String toString() {
        return node.name() + "/" + name();
    }
}
