package io.fauxbric.core;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.spec.PortSpec;
import java.net.InetAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A port of an adapter: its addresses and tables. */
public final class AdapterPort extends Port {
    /** The room that Linux leaves in an Ethernet frame for RoCE's headers ({@code iboe_get_mtu}). */
    private static final int ROCE_HEADER_ROOM = 96;

    private static final int LEAST_MTU = 256;
    /** A RoCE port has the default P_Key alone, and at least this many GID slots where the adapter also runs InfiniBand. */
    private static final int ROCE_GID_SLOTS = 255;
    /** {@code IB_PORT_CM_SUP} and {@code IB_PORT_IP_BASED_GIDS}. */
    private static final long ROCE_CAPABILITIES = 0x0401_0000;

    private final Adapter adapter;
    private final PortSpec spec;
    private final int index;
    private final @Nullable NetInterface netdev;
    private final GidTable gids;
    private final int pkeyTableLength;
    private final int maxMtu;

    AdapterPort(Adapter adapter, int number, int index, PortSpec spec) {
        super(
                adapter.node().cluster(),
                number,
                spec.linkLayer(),
                spec.rate(),
                adapter.model().get(Attributes.EXTENDED_COUNTERS));
        this.adapter = adapter;
        this.spec = spec;
        this.index = index;
        spec.counters().forEach(counters()::add);
        AdapterModel model = adapter.model();
        NetInterface.Kind kind =
                spec.linkLayer() == LinkLayer.INFINIBAND ? NetInterface.Kind.IPOIB : NetInterface.Kind.ETHERNET;
        this.netdev = spec.netdev()
                .map(each -> adapter.node().addInterface(each, kind, this))
                .orElse(null);
        this.maxMtu = model.get(Attributes.MAX_MTU);
        boolean switched = isSwitchedToEthernet(model, spec);
        int gidSlots = model.get(Attributes.GID_TBL_LEN);
        this.pkeyTableLength = switched ? 1 : model.get(Attributes.PKEY_TBL_LEN);
        this.gids = new GidTable(switched ? Math.max(gidSlots, ROCE_GID_SLOTS) : gidSlots, model, spec, netdev);
    }

    private static boolean isSwitchedToEthernet(AdapterModel model, PortSpec spec) {
        return spec.linkLayer() == LinkLayer.ETHERNET && model.get(Attributes.LINK_LAYER) == LinkLayer.INFINIBAND;
    }

    @Override
    public Adapter device() {
        return adapter;
    }

    public PortSpec spec() {
        return spec;
    }

    /** Its place among all of the node's ports, from 0: the N of {@code umadN}. */
    public int index() {
        return index;
    }

    public boolean isRoce() {
        return linkLayer() == LinkLayer.ETHERNET && adapter.model().get(Attributes.PROTOCOL) == Protocol.IB;
    }

    public long guid() {
        return spec.guid();
    }

    public int lid() {
        return spec.lid();
    }

    public int lmc() {
        return spec.lmc();
    }

    public int smLid() {
        return spec.smLid();
    }

    public long capabilityMask() {
        return isSwitchedToEthernet(adapter.model(), spec)
                ? ROCE_CAPABILITIES
                : adapter.model().get(Attributes.PORT_CAP_FLAGS);
    }

    public GidTable gids() {
        return gids;
    }

    public int pkeyTableLength() {
        return pkeyTableLength;
    }

    /** The P_Key in a slot of the table; 0 in an unused one. */
    public int pkey(int slot) {
        return slot < spec.pkeys().size() ? spec.pkeys().get(slot) : 0;
    }

    public Optional<NetInterface> netdev() {
        return Optional.ofNullable(netdev);
    }

    public int maxMtu() {
        return maxMtu;
    }

    /** The largest payload of one packet, in bytes. On Ethernet it follows the interface's MTU. */
    public int activeMtu() {
        if (linkLayer() != LinkLayer.ETHERNET || netdev == null) {
            return maxMtu;
        }
        return Math.clamp(Integer.highestOneBit(Math.max(0, netdev.mtu() - ROCE_HEADER_ROOM)), LEAST_MTU, maxMtu);
    }

    @Override
    void stateChanged() {
        if (adapter.isPresent()) {
            adapter.report(
                    state() == PortState.ACTIVE ? Adapter.Change.PORT_ACTIVE : Adapter.Change.PORT_ERROR, number());
        }
    }

    void addressChanged(InetAddress address, boolean added) {
        if (isRoce()) {
            if (added) {
                gids.add(Gid.of(address));
            } else {
                gids.remove(Gid.of(address));
            }
            adapter.report(Adapter.Change.GID_CHANGE, number());
        }
    }
}
