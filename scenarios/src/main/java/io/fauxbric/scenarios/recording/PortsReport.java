package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code ibnetdiscover -p}: one port a line, known by its port GUID. */
final class PortsReport extends ToolReader {
    private static final String TOOL = "ibnetdiscover -p";
    private static final String END = "(CA|SW|RT) (\\d++)\\s++(\\d++)\\s++0x(\\p{XDigit}{16})";
    private static final Pattern ROW_START = Line.pattern("(?:CA|SW|RT) \\d++\\s++\\d++\\s++0x");
    private static final Pattern HAS_PORT = Line.pattern(".*0x\\p{XDigit}{16} \\d++x\\s");
    private static final Pattern ROW =
            Line.pattern(END + " (\\S++)\\s++(\\S++) (?:- " + END + " \\( '(.*)' - '(.*)' \\)|'(.*)')");
    private static final Pattern FIRST_STEP =
            Line.pattern("DR path slid 0; dlid 0; 0 -> new Channel Adapter \\{(\\p{XDigit}{16})}.*");

    /** An adapter's port GUIDs count up with its port numbers. */
    private record Adapter(long guidLessPort, String description) {}

    private final Map<Object, DeviceFacts> devices = new HashMap<>();

    PortsReport(Survey survey) {
        super(survey, Line.starting(ROW_START).or(Line.matching(FIRST_STEP)));
    }

    @Override
    void read(Line line) {
        Matcher first = line.match(FIRST_STEP);
        if (first != null) {
            survey.seenFrom(Values.guid(first.group(1)));
        } else if (line.startsWith(ROW_START) || line.startsWith(HAS_PORT)) {
            Matcher row = line.require(ROW, TOOL);
            PortFacts near = port(row, 1, Objects.requireNonNullElse(row.group(11), row.group(13)), line.place());
            if (row.group(7) != null) {
                PortFacts far = port(row, 7, row.group(12), line.place());
                survey.cable(near, far, line.place());
                if (!(row.group(5) + row.group(6)).contains("?")) {
                    LinkRate rate = LinkRate.parse(row.group(5) + row.group(6));
                    near.set(Fact.RATE, rate, line.place());
                    far.set(Fact.RATE, rate, line.place());
                }
            }
        }
    }

    private PortFacts port(Matcher row, int group, String description, String place) {
        boolean isSwitch = row.group(group).equalsIgnoreCase("SW");
        int number = Values.port(row.group(group + 2));
        long guid = Values.guid(row.group(group + 3));
        DeviceFacts device = devices.computeIfAbsent(
                isSwitch ? guid : new Adapter(guid - number, description), _ -> survey.device(place));
        device.set(Fact.IS_SWITCH, isSwitch, place);
        device.set(Fact.DESCRIPTION, description, place);
        PortFacts addressed = device.port(isSwitch ? 0 : number);
        addressed.set(Fact.GUID, guid, place);
        addressed.set(Fact.LID, Values.lid(row.group(group + 1)), place);
        return device.port(number);
    }
}
