package io.fauxbric.scenarios;

import io.fauxbric.core.GidTable;
import io.fauxbric.core.PhysicalState;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.spec.PortQuirks;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** The keys of a port that say where a recording differed from the model. */
final class QuirksEntry {
    static final List<String> KEYS =
            List.of("idle_lid", "idle_rate", "idle_state", "cap_mask", "active_mtu", "subnet_timeout", "gids");

    private QuirksEntry() {}

    static PortQuirks read(Fields fields) {
        Map<Integer, GidTable.Entry> gids = new HashMap<>();
        fields.pairs("gids")
                .forEach(pair ->
                        gids.put(pair.key().number(0, 4095), pair.value().as(QuirksEntry::gid)));
        return new PortQuirks(
                fields.get("idle_lid").map(value -> value.number(0, 0xffff)),
                fields.get("idle_rate").map(value -> value.as(LinkRate::parse)),
                fields.get("idle_state")
                        .map(value -> value.as(text -> Names.constant(PhysicalState.class, "physical state", text))),
                fields.get("cap_mask").map(value -> value.as(Numbers::unsigned)),
                fields.get("active_mtu").map(value -> value.as(Attributes.MAX_MTU::parse)),
                fields.get("subnet_timeout").map(value -> value.number(0, 31)),
                gids);
    }

    static Map<String, Object> write(PortQuirks quirks) {
        Map<Integer, String> gids = new TreeMap<>();
        quirks.gids().forEach((slot, entry) -> gids.put(slot, entry.gid() + " " + Names.of(entry.type())));
        List<Optional<?>> values = List.of(
                quirks.idleLid(),
                quirks.idleRate(),
                quirks.idleState().map(Names::of),
                quirks.capabilities().map(mask -> "0x" + Long.toHexString(mask)),
                quirks.activeMtu(),
                quirks.subnetTimeout(),
                Optional.of(gids).filter(table -> !table.isEmpty()));
        Map<String, Object> entry = new LinkedHashMap<>();
        IntStream.range(0, KEYS.size()).forEach(i -> values.get(i).ifPresent(value -> entry.put(KEYS.get(i), value)));
        return entry;
    }

    private static GidTable.Entry gid(String text) {
        String[] words = text.split(" +", 2);
        return new GidTable.Entry(
                Gid.parse(words[0]),
                words.length == 1 ? GidType.IB : Names.constant(GidType.class, "GID type", words[1]));
    }
}
