package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code ibqueryerrors}, also with {@code --data}, {@code --counters} and {@code -r}. */
final class Ibqueryerrors extends ToolReader {
    private static final String TOOL = "ibqueryerrors";
    private static final Pattern HEADING = Line.pattern("(Errors|Data Counters) for (?:0x(\\p{XDigit}++))? \"(.*)\"");
    private static final Pattern ROW_START = Line.pattern("GUID 0x|\\[\\w++ ==");
    private static final Pattern ROW = Line.pattern("GUID 0x(\\p{XDigit}++) port (\\d++|ALL):((?: \\[[^\\[\\]]++])*+)");
    private static final Pattern COUNT = Line.pattern("\\[(\\w++) == (\\w++)");
    private static final Pattern LINK = Line.pattern("Link info: (.*)");

    private final LinkInfo links;
    private @Nullable DeviceFacts device;

    Ibqueryerrors(Survey survey) {
        super(survey, Line.matching(HEADING));
        this.links = new LinkInfo(survey);
    }

    @Override
    void read(Line line) {
        Matcher heading = line.match(HEADING);
        Matcher link = line.match(LINK);
        if (heading != null) {
            device = start(heading, line.place());
        } else if (link != null) {
            links.read(Objects.requireNonNull(device), link.group(1), line, TOOL);
        } else if (line.startsWith(ROW_START)) {
            readCounters(Objects.requireNonNull(device), line.require(ROW, TOOL), line.place());
        }
    }

    private DeviceFacts start(Matcher heading, String place) {
        DeviceFacts seen = survey.device(place);
        seen.set(Fact.DESCRIPTION, heading.group(3), place);
        Optional.ofNullable(heading.group(2)).ifPresent(guid -> seen.set(Fact.NODE_GUID, Values.guid(guid), place));
        if (heading.group(1).equalsIgnoreCase("Errors")) {
            // Only a switch has its GUID in this heading.
            seen.set(Fact.IS_SWITCH, heading.group(2) != null, place);
        }
        return seen;
    }

    private static void readCounters(DeviceFacts owner, Matcher row, String place) {
        if (row.group(2).equalsIgnoreCase("ALL")) {
            return;
        }
        PortFacts port = owner.port(Values.port(row.group(2)));
        long guid = Values.guid(row.group(1));
        // Some versions print the node GUID on every port.
        if (!owner.get(Fact.NODE_GUID).equals(Optional.of(guid))) {
            port.set(Fact.GUID, guid, place);
        }
        COUNT.matcher(row.group(3))
                .results()
                .forEach(count -> Values.counter(count.group(1))
                        .ifPresent(counter -> port.count(counter, Numbers.unsigned(count.group(2)))));
    }
}
