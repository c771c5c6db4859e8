package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import io.fauxbric.core.spec.PortBuilder;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads {@code perfquery}, also with {@code -x}. It names a port by its LID alone. */
final class Perfquery extends ToolReader {
    private static final String TOOL = "perfquery for one port of a LID";
    private static final int ALL_PORTS = 0xff;
    private static final Pattern START = Line.pattern("# Port (?:extended)? counters:");
    private static final Pattern HEADING = Line.pattern("# Port (?:extended)? counters: Lid (\\d++) port (\\d++).*");
    private static final Pattern FIELD = Line.pattern("(\\w++):[.\u2026]*+ (.*)");

    private @Nullable PortFacts port;

    Perfquery(Survey survey) {
        super(survey, Line.starting(START));
    }

    @Override
    void read(Line line) {
        Matcher field = line.match(FIELD);
        if (startsAt(line)) {
            Matcher heading = line.require(HEADING, TOOL);
            int lid = Numbers.inRange(heading.group(1), 1, PortBuilder.LAST_UNICAST_LID);
            int number = Values.port(heading.group(2));
            if (number == ALL_PORTS) {
                throw new InputException(
                        "the sum of all ports cannot be shared out; run perfquery with -l in place of -a");
            }
            port = survey.deviceAt(lid, line.place()).port(number);
            port.set(Fact.LID, lid, line.place());
        } else if (field != null) {
            Values.counter(field.group(1))
                    .ifPresent(
                            counter -> Objects.requireNonNull(port).count(counter, Numbers.unsigned(field.group(2))));
        }
    }
}
