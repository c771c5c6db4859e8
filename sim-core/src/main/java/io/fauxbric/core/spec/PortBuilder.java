package io.fauxbric.core.spec;

import io.fauxbric.core.Counter;
import io.fauxbric.core.PKeys;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One port of an {@link AdapterBuilder}. */
public final class PortBuilder {
    public static final int LAST_UNICAST_LID = 0xbfff;

    private static final int IPOIB_DATAGRAM_MTU = 2044;
    private static final int ETHERNET_MTU = 1500;
    private static final int LONGEST_INTERFACE_NAME = 15;

    private final Claims claims;
    private final int number;
    private final AdapterModel model;
    private LinkLayer linkLayer;
    private LinkRate rate;
    private int lid;
    private int lmc;
    private @Nullable Integer smLid;
    private int assignedLid;
    private int assumedSmLid;
    private boolean hasCable;
    private PortQuirks quirks = PortQuirks.NONE;
    private boolean cabled = true;
    private PortState state = PortState.ACTIVE;
    private boolean disabled;
    private boolean hasNetdev;
    private List<Integer> pkeys;
    private Map<Counter, Long> counters = Map.of();
    private @Nullable Long guid;
    private @Nullable Long mac;
    private @Nullable Integer mtu;
    private @Nullable String netdev;
    private @Nullable List<IpPrefix> addresses;

    PortBuilder(int number, AdapterModel model, Claims claims) {
        this.claims = claims;
        this.number = number;
        this.model = model;
        this.linkLayer = model.get(Attributes.LINK_LAYER);
        this.rate = model.get(Attributes.RATE);
        this.lmc = model.find(Attributes.LMC).orElse(0);
        this.hasNetdev = linkLayer != LinkLayer.UNSPECIFIED || model.isCray();
        this.pkeys = model.get(Attributes.PKEY_TBL_LEN) == 0 ? List.of() : List.of(PKeys.DEFAULT);
    }

    public int number() {
        return number;
    }

    public LinkLayer linkLayer() {
        return linkLayer;
    }

    public PortBuilder linkLayer(LinkLayer linkLayer) {
        this.linkLayer = linkLayer;
        return this;
    }

    public LinkRate rate() {
        return rate;
    }

    public PortBuilder rate(LinkRate rate) {
        this.rate = rate;
        return this;
    }

    public PortBuilder guid(long guid) {
        this.guid = guid;
        return this;
    }

    public PortBuilder lid(int lid) {
        this.lid = check("a LID", lid, 1, LAST_UNICAST_LID);
        return this;
    }

    public PortBuilder lmc(int lmc) {
        this.lmc = check("an LMC", lmc, 0, 7);
        return this;
    }

    public PortBuilder smLid(int smLid) {
        this.smLid = check("a LID", smLid, 0, LAST_UNICAST_LID);
        return this;
    }

    public PortBuilder pkeys(List<Integer> pkeys) {
        check("the number of P_Keys", pkeys.size(), 0, model.get(Attributes.PKEY_TBL_LEN));
        pkeys.forEach(pkey -> check("a P_Key", pkey, 0, 0xffff));
        this.pkeys = List.copyOf(pkeys);
        return this;
    }

    /** Leaves the port out when the cluster is cabled to one switch by default. */
    public PortBuilder uncabled() {
        this.cabled = false;
        return this;
    }

    /** The state in which it was recorded. */
    public PortBuilder state(PortState state) {
        this.state = state;
        return this;
    }

    /** Has it start with the physical state Disabled. */
    public PortBuilder disabled() {
        this.disabled = true;
        return this;
    }

    /** The name of its IPoIB or Ethernet interface. */
    public PortBuilder netdev(String name) {
        check("the length of an interface name", ClusterBuilder.checkName(name).length(), 1, LONGEST_INTERFACE_NAME);
        claims.interfaceName(name, this);
        this.netdev = name;
        return this;
    }

    public PortBuilder noNetdev() {
        this.hasNetdev = false;
        return this;
    }

    public PortBuilder mac(long mac) {
        this.mac = mac;
        return this;
    }

    /** The interface's MTU, which on Ethernet also bounds the RDMA path MTU. */
    public PortBuilder mtu(int mtu) {
        this.mtu = check("an interface's MTU", mtu, 68, 65520);
        return this;
    }

    public PortBuilder addresses(List<IpPrefix> addresses) {
        // Each position is an owner, so that one list cannot hold an address twice.
        for (int i = 0; i < addresses.size(); i++) {
            claims.address(addresses.get(i), List.of(this, i));
        }
        this.addresses = List.copyOf(addresses);
        return this;
    }

    /** The values that its counters start from. */
    public PortBuilder counters(Map<Counter, Long> counters) {
        this.counters = Map.copyOf(counters);
        return this;
    }

    public PortBuilder quirks(PortQuirks quirks) {
        this.quirks = quirks;
        return this;
    }

    boolean wantsCable() {
        return cabled && !hasCable;
    }

    boolean hasCable() {
        return hasCable;
    }

    void plug() {
        hasCable = true;
    }

    void assignLid(Assigner assigner) {
        assignedLid = lid == 0 && linkLayer == LinkLayer.INFINIBAND ? assigner.lid(lmc) : lid;
    }

    int assignedLid() {
        return assignedLid;
    }

    int givenSmLid() {
        return smLid == null ? 0 : smLid;
    }

    void assumeSmLid(int managerLid) {
        assumedSmLid = managerLid;
    }

    void reserve(Assigner assigner) {
        assigner.reserveLids(lid, lmc);
        if (addresses != null) {
            addresses.forEach(assigner::reserve);
        }
    }

    void reserve(NodeSlots slots) {
        if (netdev != null) {
            slots.reserveInterface(netdev);
        }
    }

    PortSpec build(long nodeGuid, NodeSlots slots, Assigner assigner) {
        boolean infiniband = linkLayer == LinkLayer.INFINIBAND;
        long ownGuid = guid != null ? guid : nodeGuid + number - (model.get(Attributes.PORT_GUID_OFFSET) ? 0 : 1);
        // No subnet manager has ever reached a port that has no cable, unless it was given a LID.
        boolean reached = hasCable() || lid != 0;
        int manager = infiniband ? Objects.requireNonNullElse(smLid, reached ? assumedSmLid : 0) : 0;
        Optional<InterfaceSpec> iface = hasNetdev
                ? Optional.of(new InterfaceSpec(
                        netdev != null
                                ? netdev
                                : slots.interfaceName(infiniband ? "ib" : model.isCray() ? "ipogif" : "eth"),
                        mac != null ? mac : (ownGuid >>> 40 << 24 | (ownGuid & 0xff_ffff)),
                        mtu != null ? mtu : infiniband ? IPOIB_DATAGRAM_MTU : ETHERNET_MTU,
                        addresses != null ? addresses : List.of(assigner.fabricAddress())))
                : Optional.empty();
        return new PortSpec(
                linkLayer,
                rate,
                ownGuid,
                reached ? assignedLid : 0,
                lmc,
                manager,
                pkeys,
                iface,
                counters,
                state,
                disabled,
                quirks);
    }

    private static int check(String what, int value, int least, int most) {
        if (value < least || value > most) {
            throw new InputException(what + " is " + least + " to " + most + ", not " + value);
        }
        return value;
    }
}
