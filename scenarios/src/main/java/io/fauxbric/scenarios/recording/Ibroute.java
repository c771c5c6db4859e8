package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the unicast tables of {@code ibroute} and {@code dump_fts}. */
final class Ibroute extends ToolReader {
    private static final String TOOL = "ibroute";
    private static final int NO_ROUTE = 0xff;
    private static final Pattern START = Line.pattern("(?:Unicast lids|Multicast mlids) \\[");
    private static final Pattern HEADING =
            Line.pattern("Unicast lids \\[(0x\\w++)-0x\\w++] of switch .* guid 0x(\\p{XDigit}{16}) \\(.*\\):");
    private static final Pattern ROW_START = Line.pattern("0x\\p{XDigit}");
    private static final Pattern ROW = Line.pattern("(0x\\p{XDigit}{4}) (\\d{3}) (?::.*)?");

    private final List<Table> tables = new ArrayList<>();
    private boolean unicast;

    private record Table(DeviceFacts owner, Map<Integer, Integer> routes, String place) {}

    Ibroute(Survey survey) {
        super(survey, Line.starting(START));
    }

    @Override
    void read(Line line) {
        if (startsAt(line)) {
            unicast = line.text().regionMatches(true, 0, "U", 0, 1);
            if (unicast) {
                start(line.require(HEADING, TOOL), line.place());
            }
        } else if (unicast && line.startsWith(ROW_START)) {
            Matcher row = line.require(ROW, TOOL);
            int lid = Values.lid(row.group(1));
            int port = Values.port(row.group(2));
            if (port != NO_ROUTE && PortFacts.isAssigned(lid)) {
                tables.getLast().routes.put(lid, port);
            }
        }
    }

    @Override
    void finish() {
        tables.forEach(table -> table.owner.set(Fact.ROUTES, table.routes, table.place));
    }

    private void start(Matcher heading, String place) {
        if (Values.lid(heading.group(1)) > 1) {
            throw new InputException(
                    "this is part of a table, which would lose the other routes; run ibroute without a range");
        }
        DeviceFacts owner = survey.device(place);
        owner.set(Fact.IS_SWITCH, true, place);
        owner.set(Fact.NODE_GUID, Values.guid(heading.group(2)), place);
        tables.add(new Table(owner, new HashMap<>(), place));
    }
}
