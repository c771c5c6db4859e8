package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the table of Mellanox's {@code show_gids} script. */
final class ShowGids extends ToolReader {
    private static final Pattern HEADING = Line.pattern("DEV PORT INDEX GID");
    private static final Pattern ROW_START = Line.pattern("\\w\\S*+\\s++\\d++\\s++\\d++\\s++\\p{XDigit}{4}:");
    private static final Pattern HAS_GID = Line.pattern(".*\\p{XDigit}{4}:\\p{XDigit}{4}:\\p{XDigit}{4}");
    private static final Pattern ROW = Line.pattern(
            "(\\S++)\\s++(\\d++)\\s++(\\d++)\\s++([\\p{XDigit}:]{39}) (?:[\\d.]{7,15}+)? (v[12])(?:\\s++(\\S++))?");

    private final HostListing listing;
    private final Set<PortFacts> named = new HashSet<>();

    ShowGids(Survey survey) {
        super(survey, Line.starting(HEADING).or(Line.starting(ROW_START)));
        this.listing = new HostListing(survey);
    }

    static GidType type(String version) {
        return version.endsWith("1") ? GidType.ROCE_V1 : GidType.ROCE_V2;
    }

    @Override
    void read(Line line) {
        if (!line.startsWith(ROW_START) && !line.startsWith(HAS_GID)) {
            return;
        }
        Matcher row = line.require(ROW, "show_gids, with blanks between its columns");
        PortFacts port = listing.adapter(row.group(1), List.of(row.group(2), row.group(3)), line)
                .port(Values.port(row.group(2)));
        // Every RoCE GID belongs to an interface. Later slots may be those of VLANs on the first.
        boolean roce = row.group(6) != null;
        port.set(Fact.LINK_LAYER, roce ? LinkLayer.ETHERNET : LinkLayer.INFINIBAND, line.place());
        port.gid(
                Values.code(row.group(3)),
                Gid.parse(row.group(4)),
                Optional.of(type(row.group(5))).filter(_ -> roce),
                line.place());
        if (roce && named.add(port)) {
            port.set(Fact.NETDEV, row.group(6), line.place());
        }
    }
}
