package io.fauxbric.sysfs;

import io.fauxbric.core.PKeys;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Reads the ports of one captured machine, with their network interfaces. */
final class CapturedPort {
    private static final int MAC_LENGTH = "00:00:00:00:00:00".length();

    private final Reading root;
    private final String capture;
    private final Set<String> interfaces = new HashSet<>();

    CapturedPort(Reading root, String capture) {
        this.root = root;
        this.capture = capture;
    }

    void read(Reading adapter, Reading port, int number, PortFacts facts) {
        String place = capture + ": " + port.folder().path();
        port.text("link_layer")
                .filter(text -> !text.equalsIgnoreCase("Unknown"))
                .ifPresent(text -> facts.set(
                        Fact.LINK_LAYER,
                        text.equalsIgnoreCase("Ethernet") ? LinkLayer.ETHERNET : LinkLayer.INFINIBAND,
                        place));
        port.number("state").ifPresent(code -> facts.state(code, place));
        port.number("phys_state").ifPresent(code -> facts.physicalState(code, place));
        if (port.number("state").orElse(0) != PortState.DOWN.code()
                || port.match("rate", "(X)").isPresent()) {
            port.value("rate", LinkRate::parseSysfs).ifPresent(rate -> facts.set(Fact.RATE, rate, place));
        }
        port.number("lid_mask_count").ifPresent(lmc -> facts.set(Fact.LMC, lmc, place));
        port.number("lid").ifPresent(lid -> facts.set(Fact.LID, lid, place));
        port.number("sm_lid").ifPresent(lid -> facts.set(Fact.SM_LID, lid, place));
        port.value("cap_mask", Numbers::unsigned).ifPresent(mask -> facts.set(Fact.CAPABILITIES, mask, place));
        readTables(port, facts, place);
        readCounters(port, facts, place);
        readInterface(adapter, port, number, facts, place);
    }

    private static void readTables(Reading port, PortFacts facts, String place) {
        List<Integer> gids = port.numbered("gids", "");
        if (!gids.isEmpty()) {
            facts.set(Attributes.GID_TBL_LEN, String.valueOf(gids.getLast() + 1), place);
        }
        for (int slot : gids) {
            Optional<GidType> type = port.text("gid_attrs/types/" + slot)
                    .map(text -> text.endsWith("v2") ? GidType.ROCE_V2 : GidType.ROCE_V1);
            port.gid("gids/" + slot).ifPresent(gid -> facts.gid(slot, gid, type, place));
        }
        List<Integer> pkeys = port.numbered("pkeys", "");
        if (!pkeys.isEmpty()) {
            facts.set(Attributes.PKEY_TBL_LEN, String.valueOf(pkeys.getLast() + 1), place);
            List<Integer> table = IntStream.rangeClosed(0, pkeys.getLast())
                    .mapToObj(slot -> port.number("pkeys/" + slot).orElse(0))
                    .toList();
            facts.set(Fact.PKEYS, PKeys.trim(table), place);
        }
    }

    /** A counter that reads {@code N/A (no PMA)} starts from 0. */
    private static void readCounters(Reading port, PortFacts facts, String place) {
        if (port.dir("counters").isPresent()) {
            facts.set(
                    Attributes.EXTENDED_COUNTERS,
                    String.valueOf(port.text("counters/unicast_xmit_packets").isPresent()),
                    place);
        }
        for (String group : List.of("counters", "hw_counters")) {
            for (String file : port.names(group)) {
                PortFiles.counterNamed(file)
                        .ifPresent(counter -> port.match(group + "/" + file, "^([1-9]\\d{0,17})$")
                                .ifPresent(digits -> facts.count(counter, Long.parseLong(digits))));
            }
        }
    }

    private void readInterface(Reading adapter, Reading port, int number, PortFacts facts, String place) {
        // A child interface has its parent's port number, and a longer name.
        Optional<String> name = adapter.dirs("device/net").stream()
                .filter(netdev -> portIndex(netdev) == number - 1)
                .map(Reading::name)
                .findFirst()
                .or(() -> port.text("gid_attrs/ndevs/0"))
                .filter(interfaces::add);
        if (name.isEmpty()) {
            if (!facts.get(Fact.LINK_LAYER).equals(Optional.of(LinkLayer.ETHERNET))
                    && root.dir("sys/class/net").isPresent()) {
                facts.set(Fact.NETDEV, "", place);
            }
            return;
        }
        facts.set(Fact.NETDEV, name.get(), place);
        adapter.dir("device/net/" + name.get())
                .or(() -> root.dir("sys/class/net/" + name.get()))
                .ifPresent(netdev -> {
                    netdev.number("mtu").ifPresent(mtu -> facts.set(Fact.MTU, mtu, place));
                    if (netdev.text("address").orElse("").length() == MAC_LENGTH) {
                        netdev.identifier("address").ifPresent(mac -> facts.set(Fact.MAC, mac, place));
                    }
                });
    }

    /** Linux before 3.15 has {@code dev_id} alone, and IPoIB set only that until 4.20. */
    private static int portIndex(Reading netdev) {
        return netdev.number("dev_port")
                .filter(port -> port != 0)
                .or(() -> netdev.number("dev_id"))
                .orElse(0);
    }
}
