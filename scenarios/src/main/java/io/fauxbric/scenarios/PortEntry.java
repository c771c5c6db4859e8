package io.fauxbric.scenarios;

import io.fauxbric.core.Counter;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.spec.AdapterBuilder;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.core.spec.PortQuirks;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** One entry under an adapter's {@code port}: a port's number and its settings. */
final class PortEntry {
    private static final List<String> KEYS = Stream.concat(
                    Stream.of(
                            "link_layer",
                            "rate",
                            "guid",
                            "lid",
                            "lmc",
                            "sm_lid",
                            "pkeys",
                            "cabled",
                            "netdev",
                            "mac",
                            "mtu",
                            "addresses",
                            "state",
                            "disabled",
                            "counters",
                            Assumptions.MARK),
                    QuirksEntry.KEYS.stream())
            .toList();

    private final YamlValue number;
    private final Settings<PortBuilder> settings;

    PortEntry(YamlValue.Pair entry, boolean shared) {
        this.number = entry.key();
        Fields fields = entry.value().fields("port", KEYS);
        this.settings = new Settings<>(fields, shared);
        PortQuirks quirks = QuirksEntry.read(fields);
        settings.add(number, port -> port.quirks(quirks));
        settings.add(
                "state", value -> value.as(text -> Names.constant(PortState.class, "state", text)), PortBuilder::state);
        settings.add(
                "disabled",
                YamlValue::flag,
                (port, disabled) -> Optional.of(port).filter(_ -> disabled).ifPresent(PortBuilder::disabled));
        settings.add("counters", PortEntry::counters, PortBuilder::counters);
        settings.add("link_layer", PortEntry::linkLayer, PortBuilder::linkLayer);
        settings.add("rate", value -> value.as(LinkRate::parse), PortBuilder::rate);
        settings.add("lmc", PortEntry::whole, PortBuilder::lmc);
        settings.add("sm_lid", PortEntry::whole, PortBuilder::smLid);
        settings.add("mtu", PortEntry::whole, PortBuilder::mtu);
        settings.add(
                "pkeys",
                value ->
                        List.copyOf(value.items().stream().map(PortEntry::whole).toList()),
                PortBuilder::pkeys);
        settings.add("cabled", YamlValue::flag, PortEntry::setCabled);
        settings.add("netdev", YamlValue::text, PortEntry::setNetdev);
        settings.add("guid", value -> value.as(Quantities::guid), PortBuilder::guid);
        settings.add("lid", PortEntry::whole, PortBuilder::lid);
        settings.add("mac", value -> value.as(Quantities::mac), PortBuilder::mac);
        Function<YamlValue, List<IpPrefix>> addresses = value ->
                value.items().stream().map(item -> item.as(IpPrefix::parse)).toList();
        settings.add("addresses", addresses, PortBuilder::addresses);
    }

    void applyTo(AdapterBuilder adapter) {
        int port = whole(number);
        settings.applyTo(number.blame(() -> adapter.port(port)));
    }

    static LinkLayer linkLayer(YamlValue value) {
        return value.as(text -> Names.constant(LinkLayer.class, "link layer", text));
    }

    /** Counters by their names in sysfs. */
    static Map<Counter, Long> counters(YamlValue values) {
        Map<Counter, Long> counters = new EnumMap<>(Counter.class);
        for (YamlValue.Pair pair : values.pairs()) {
            long value = pair.value().as(Numbers::unsigned);
            if (value < 0) {
                throw pair.value().error("a counter is at most " + Long.MAX_VALUE);
            }
            counters.put(pair.key().as(name -> Names.constant(Counter.class, "counter", name)), value);
        }
        return counters;
    }

    /** The builder checks each number's own range. */
    private static int whole(YamlValue value) {
        return value.number(0, Integer.MAX_VALUE);
    }

    private static void setCabled(PortBuilder port, boolean cabled) {
        if (!cabled) {
            port.uncabled();
        }
    }

    private static void setNetdev(PortBuilder port, String name) {
        if (name.equalsIgnoreCase("none")) {
            port.noNetdev();
        } else {
            port.netdev(name);
        }
    }
}
