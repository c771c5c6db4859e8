package io.fauxbric.core;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.core.spec.PortSpec;
import java.net.InetAddress;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A port of an adapter: its addresses and tables. */
public final class AdapterPort extends EndPort {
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
    private boolean hasBeenActive;
    private int linkMtu;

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
        startAs(spec);
        startAt(spec.quirks().idleLid().orElse(spec.lid()), spec.lmc(), spec.smLid());
        spec.counters().forEach(counters()::add);
        AdapterModel model = adapter.model();
        NetInterface.Kind kind =
                spec.linkLayer() == LinkLayer.INFINIBAND ? NetInterface.Kind.IPOIB : NetInterface.Kind.ETHERNET;
        this.netdev = spec.netdev()
                .map(each -> adapter.node().addInterface(each, kind, this))
                .orElse(null);
        this.maxMtu = model.get(Attributes.MAX_MTU);
        this.linkMtu = Math.min(maxMtu, spec.quirks().activeMtu().orElse(maxMtu));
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

    @Override
    public long guid() {
        return spec.guid();
    }

    @Override
    boolean startsPlugged() {
        return spec.state() != PortState.DOWN || spec.disabled();
    }

    @Override
    void configure() {
        if (lid() == 0 || lid() > PortBuilder.LAST_UNICAST_LID) {
            setLid(spec.lid(), spec.lmc());
        }
        setManager(spec.smLid(), 0);
    }

    @Override
    public void setGidPrefix(long prefix) {
        gids.setFirst(new Gid(prefix, guid()));
        super.setGidPrefix(prefix);
    }

    @Override
    public int vlCapability() {
        return Math.max(1, adapter.model().get(Attributes.MAX_VL_NUM));
    }

    @Override
    long fixedCapabilities() {
        return spec.quirks()
                .capabilities()
                .orElseGet(() -> isSwitchedToEthernet(adapter.model(), spec)
                        ? ROCE_CAPABILITIES
                        : adapter.model().get(Attributes.PORT_CAP_FLAGS));
    }

    @Override
    public LinkRate rate() {
        return hasLink() ? super.rate() : spec.quirks().idleRate().orElseGet(super::rate);
    }

    @Override
    public PhysicalState physicalState() {
        return spec.quirks()
                .idleState()
                .filter(_ -> !hasBeenActive && !hasLink())
                .orElseGet(super::physicalState);
    }

    public GidTable gids() {
        return gids;
    }

    @Override
    public int pkeyTableLength() {
        return pkeyTableLength;
    }

    public Optional<NetInterface> netdev() {
        return Optional.ofNullable(netdev);
    }

    public int maxMtu() {
        return maxMtu;
    }

    /** Sets the MTU of an InfiniBand link, as a subnet manager does. */
    public void setActiveMtu(int bytes) {
        linkMtu = bytes;
        cluster().fabric().invalidateRoutes();
    }

    /** The largest payload of one packet, in bytes. On Ethernet it follows the interface's MTU. */
    public int activeMtu() {
        if (linkLayer() != LinkLayer.ETHERNET || netdev == null) {
            return linkMtu;
        }
        return Math.clamp(Integer.highestOneBit(Math.max(0, netdev.mtu() - ROCE_HEADER_ROOM)), LEAST_MTU, maxMtu);
    }

    @Override
    void report(Adapter.Change change) {
        if (change == Adapter.Change.PORT_ACTIVE && !hasBeenActive) {
            hasBeenActive = true;
            if (spec.quirks().idleLid().isPresent()
                    && cluster().fabric().manager().isInCharge()) {
                configure();
            }
        }
        if (adapter.isPresent()) {
            adapter.report(change, number());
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
