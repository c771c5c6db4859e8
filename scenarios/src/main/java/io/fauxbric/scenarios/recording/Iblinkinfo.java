package io.fauxbric.scenarios.recording;

import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code iblinkinfo}, also with {@code -l}. */
final class Iblinkinfo extends ToolReader {
    private static final String TOOL = "iblinkinfo";
    private static final Pattern ADAPTER = Line.pattern("CA:\\s?(.*):");
    private static final Pattern SWITCH = Line.pattern("Switch:? 0x(\\p{XDigit}{16})\\s?(.*):");
    private static final Pattern ROW_START = Line.pattern("(?:0x\\p{XDigit}++)? \\d++ \\d*+\\[|0x\\p{XDigit}{16} \"");
    private static final Pattern ROW = Line.pattern("(?:0x(\\p{XDigit}{16}))? (\\d.*)");
    private static final Pattern WHOLE_ROW = Line.pattern("0x(\\p{XDigit}{16}) \" (.*?)\" (\\d++\\s++(\\d++)\\[.*)");

    private final LinkInfo links;
    private final Map<Long, DeviceFacts> byGuid = new HashMap<>();
    private @Nullable DeviceFacts device;

    Iblinkinfo(Survey survey) {
        super(survey, Line.matching(ADAPTER).or(Line.matching(SWITCH)).or(Line.matching(WHOLE_ROW)));
        this.links = new LinkInfo(survey);
    }

    @Override
    void read(Line line) {
        String place = line.place();
        Matcher matcher;
        if ((matcher = line.match(ADAPTER)) != null) {
            start(false, matcher.group(1), place);
        } else if ((matcher = line.match(SWITCH)) != null) {
            start(true, matcher.group(2), place).port(0).set(Fact.GUID, Values.guid(matcher.group(1)), place);
        } else if ((matcher = line.match(WHOLE_ROW)) != null) {
            long guid = Values.guid(matcher.group(1));
            DeviceFacts owner = byGuid.computeIfAbsent(guid, _ -> survey.device(place));
            owner.set(Fact.DESCRIPTION, matcher.group(2), place);
            // The ports of one adapter have GUIDs that count up with their numbers.
            owner.knownAs(List.of(
                    guid - Values.port(matcher.group(4)),
                    matcher.group(2),
                    Values.port(matcher.group(4)) <= 2 ? 0 : guid));
            links.read(owner, matcher.group(3), line, TOOL).set(Fact.GUID, guid, place);
        } else if (line.startsWith(ROW_START) || line.text().contains("==(")) {
            Matcher row = line.require(ROW, TOOL);
            if (device == null) {
                throw line.damaged(TOOL);
            }
            PortFacts port = links.read(device, row.group(2), line, TOOL);
            Optional.ofNullable(row.group(1)).ifPresent(guid -> port.set(Fact.GUID, Values.guid(guid), place));
        }
    }

    private DeviceFacts start(boolean isSwitch, String description, String place) {
        device = survey.device(place);
        device.set(Fact.IS_SWITCH, isSwitch, place);
        device.set(Fact.DESCRIPTION, description, place);
        return device;
    }
}
