package io.fauxbric.sysfs;

import io.fauxbric.core.Counter;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.spec.PortBuilder;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Reads one port of a captured adapter. */
final class CapturedPort {
    private static final Pattern RATE = Pattern.compile("[\\d.]+ Gb/sec \\((\\d+)X(?: (\\w+))?\\)");
    private static final int LAST_UNICAST_LID = 0xbfff;

    private CapturedPort() {}

    static void read(Reading port, AdapterModel model, PortBuilder builder) {
        LinkLayer layer = linkLayer(port, model);
        builder.linkLayer(layer).counters(counters(port));
        if (port.number("state").orElse(PortState.ACTIVE.code()) == PortState.ACTIVE.code()) {
            rate(port).ifPresent(builder::rate);
        } else {
            builder.uncabled();
        }
        port.number("lid_mask_count").ifPresent(builder::lmc);
        if (layer == LinkLayer.INFINIBAND) {
            port.number("lid").filter(lid -> lid > 0 && lid <= LAST_UNICAST_LID).ifPresent(builder::lid);
            port.number("sm_lid").filter(lid -> lid <= LAST_UNICAST_LID).ifPresent(builder::smLid);
        }
        if (model.get(Attributes.PROTOCOL) != Protocol.IWARP) {
            port.gid("gids/0").map(Gid::interfaceId).filter(guid -> guid != 0).ifPresent(builder::guid);
        }
        List<Integer> slots = port.numbered("pkeys", "");
        if (!slots.isEmpty()) {
            builder.pkeys(IntStream.rangeClosed(0, slots.getLast())
                    .mapToObj(slot -> port.number("pkeys/" + slot).orElse(0))
                    .toList());
        }
    }

    /** Only the InfiniBand transport runs on either link layer. */
    static LinkLayer linkLayer(Reading port, AdapterModel model) {
        return port.value(
                        "link_layer",
                        text -> text.equalsIgnoreCase("Ethernet") ? LinkLayer.ETHERNET : LinkLayer.INFINIBAND)
                .filter(_ -> model.get(Attributes.PROTOCOL) == Protocol.IB)
                .orElse(model.get(Attributes.LINK_LAYER));
    }

    /** Old kernels leave out the name of SDR. */
    static Optional<LinkRate> rate(Reading port) {
        return port.value("rate", text -> {
            Matcher rate = RATE.matcher(text);
            if (!rate.matches()) {
                throw new InputException("this is not a rate, such as '56 Gb/sec (4X FDR)'");
            }
            return LinkRate.parse(rate.group(1) + "x" + Objects.requireNonNullElse(rate.group(2), "SDR"));
        });
    }

    /** Those that are not 0. A counter that reads {@code N/A (no PMA)} starts from 0. */
    static Map<Counter, Long> counters(Reading port) {
        Map<Counter, Long> values = new EnumMap<>(Counter.class);
        for (String group : List.of("counters", "hw_counters")) {
            for (String file : port.names(group)) {
                PortFiles.counterNamed(file)
                        .ifPresent(counter -> port.match(group + "/" + file, "^([1-9]\\d{0,17})$")
                                .ifPresent(digits -> values.put(counter, Long.valueOf(digits))));
            }
        }
        return values;
    }
}
