package io.fauxbric.core.facts;

import io.fauxbric.core.GidTable;
import io.fauxbric.core.PhysicalState;
import io.fauxbric.core.Port;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.core.spec.PortQuirks;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Describes an adapter's port by what was recorded of it. */
final class PortCompletion {
    // A GID does not tell its subnet's size, so these stand where no route to it was recorded.
    private static final int IPV4_PREFIX = 24;
    private static final int IPV6_PREFIX = 64;
    /** The path MTU of an Ethernet interface with the usual 1500 bytes, and room for RoCE's headers in another. */
    private static final int USUAL_ROCE_MTU = 1024;

    private static final int ROCE_HEADER_ROOM = 104;

    private final Set<Gid> addresses = new HashSet<>();

    /** Only the InfiniBand transport runs on either link layer. */
    static LinkLayer linkLayer(Optional<LinkLayer> recorded, AdapterModel model) {
        return recorded.filter(layer -> layer != LinkLayer.UNSPECIFIED && model.get(Attributes.PROTOCOL) == Protocol.IB)
                .orElse(model.get(Attributes.LINK_LAYER));
    }

    static Optional<Long> capabilities(PortFacts port) {
        return port.get(Fact.CAPABILITIES).or(() -> port.get(Attributes.PORT_CAP_FLAGS));
    }

    /** Returns the scenario keys that may follow from the facts, each with whether it did. */
    Map<String, Boolean> fill(PortBuilder port, PortFacts facts, AdapterModel model, HostFacts host) {
        LinkLayer layer = linkLayer(facts.get(Fact.LINK_LAYER), model);
        boolean roce = layer == LinkLayer.ETHERNET && model.get(Attributes.PROTOCOL) == Protocol.IB;
        port.linkLayer(layer).counters(facts.counters());
        facts.linkRate().ifPresent(port::rate);
        facts.lid().ifPresent(port::lid);
        facts.apply(Fact.LMC, port::lmc);
        facts.get(Fact.SM_LID)
                .filter(lid -> lid <= PortBuilder.LAST_UNICAST_LID)
                .ifPresent(port::smLid);
        facts.apply(Fact.PKEYS, port::pkeys);
        facts.apply(Fact.STATE, port::state);
        if (layer == LinkLayer.INFINIBAND
                && facts.get(Fact.PHYSICAL_STATE).equals(Optional.of(PhysicalState.DISABLED))) {
            port.disabled();
        }
        if (model.get(Attributes.PROTOCOL) != Protocol.IWARP) {
            facts.guid().ifPresent(port::guid);
        }
        Optional<Long> mac =
                facts.get(Fact.MAC).or(() -> facts.guid().filter(_ -> roce).map(PortCompletion::mac));
        mac.ifPresent(port::mac);
        facts.get(Fact.ACTIVE_MTU)
                .filter(mtu -> layer == LinkLayer.ETHERNET && mtu != USUAL_ROCE_MTU)
                .ifPresent(mtu -> port.mtu(mtu + ROCE_HEADER_ROOM));
        facts.apply(Fact.MTU, port::mtu);
        facts.apply(Fact.NETDEV, name -> {
            if (name.isEmpty()) {
                port.noNetdev();
            } else {
                port.netdev(name);
            }
        });
        // ibstatus shows the first slot alone, which says nothing of the addresses.
        boolean hasAddresses =
                roce && !facts.gidSlots().isEmpty() && !facts.gidSlots().equals(Set.of(0));
        List<IpPrefix> own = hasAddresses ? addresses(facts, host) : List.of();
        if (hasAddresses) {
            Completion.blame(facts, () -> port.addresses(own));
        }
        Map<Integer, GidTable.Entry> gids = gids(facts, model, roce);
        boolean usualGids = roce
                ? !hasAddresses || gids.equals(usualGids(model, mac.orElse(0L), own))
                : gids.keySet().stream().allMatch(slot -> slot == 0)
                        && gids.values().stream().allMatch(entry -> entry.gid().prefix() == Gid.LINK_LOCAL_PREFIX);
        port.quirks(quirks(
                facts, model, layer, usualGids || model.get(Attributes.PROTOCOL) == Protocol.IWARP ? Map.of() : gids));
        return Map.of(
                "lid",
                facts.lid().isPresent(),
                "guid",
                facts.guid().isPresent(),
                "rate",
                facts.linkRate().isPresent(),
                "mac",
                mac.isPresent(),
                "addresses",
                hasAddresses);
    }

    /** The reverse of modified EUI-64. */
    private static long mac(long interfaceId) {
        long id = interfaceId ^ GidTable.linkLocal(0).interfaceId();
        return id >>> 40 << 24 | (id & 0xff_ffff);
    }

    private List<IpPrefix> addresses(PortFacts port, HostFacts host) {
        return port.gidSlots().stream()
                .flatMap(slot -> port.get(Fact.gid(slot)).stream())
                .filter(gid -> gid.prefix() != Gid.LINK_LOCAL_PREFIX)
                .filter(addresses::add)
                .map(gid -> new IpPrefix(
                        gid.address(),
                        host.get(Fact.SUBNETS).orElse(List.of()).stream()
                                .filter(subnet -> subnet.contains(gid.address()))
                                .mapToInt(IpPrefix::length)
                                .max()
                                .orElse(gid.isIpv4() ? IPV4_PREFIX : IPV6_PREFIX)))
                .toList();
    }

    /** Where no types were recorded, a RoCE GID is there once for each version, the older first. */
    private static Map<Integer, GidTable.Entry> gids(PortFacts port, AdapterModel model, boolean roce) {
        Map<Integer, GidTable.Entry> table = new HashMap<>();
        Set<Gid> seen = new HashSet<>();
        for (int slot : port.gidSlots()) {
            Gid gid = port.get(Fact.gid(slot)).orElseThrow();
            GidType likely = seen.add(gid) && model.get(Attributes.ROCE_V1) ? GidType.ROCE_V1 : GidType.ROCE_V2;
            table.put(
                    slot,
                    new GidTable.Entry(gid, roce ? port.get(Fact.gidType(slot)).orElse(likely) : GidType.IB));
        }
        return table;
    }

    private static Map<Integer, GidTable.Entry> usualGids(AdapterModel model, long mac, List<IpPrefix> own) {
        Map<Integer, GidTable.Entry> table = new HashMap<>();
        Stream.concat(Stream.of(GidTable.linkLocal(mac)), own.stream().map(prefix -> Gid.of(prefix.address())))
                .forEach(gid -> GidTable.roceTypes(model)
                        .forEach(type -> table.put(table.size(), new GidTable.Entry(gid, type))));
        return table;
    }

    private static PortQuirks quirks(
            PortFacts port, AdapterModel model, LinkLayer layer, Map<Integer, GidTable.Entry> gids) {
        boolean infiniband = layer == LinkLayer.INFINIBAND;
        return new PortQuirks(
                port.get(Fact.LID)
                        .filter(lid -> infiniband
                                && !PortFacts.isAssigned(lid)
                                && !port.get(Fact.STATE)
                                        .orElse(PortState.ACTIVE)
                                        .equals(PortState.ACTIVE)),
                port.shownRate().filter(rate -> port.isDown() && !rate.equals(Port.idleRate(layer))),
                port.get(Fact.PHYSICAL_STATE)
                        .filter(state -> port.isDown()
                                && state != PhysicalState.DISABLED
                                && !(infiniband && state == PhysicalState.POLLING)),
                capabilities(port)
                        .filter(mask -> !mask.equals(model.get(Attributes.PORT_CAP_FLAGS))
                                || layer != model.get(Attributes.LINK_LAYER)),
                port.get(Fact.ACTIVE_MTU).filter(mtu -> infiniband && mtu < model.get(Attributes.MAX_MTU)),
                port.get(Fact.SUBNET_TIMEOUT)
                        .filter(timeout -> infiniband && timeout != PortQuirks.USUAL_SUBNET_TIMEOUT),
                gids);
    }
}
