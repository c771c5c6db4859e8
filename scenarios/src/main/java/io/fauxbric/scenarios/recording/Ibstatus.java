package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.Optional;
import java.util.regex.Pattern;

/** Reads {@code ibstatus}, which prints sysfs files as they are. */
final class Ibstatus extends KeyValueReader {
    private static final Pattern HEADING = Line.pattern("Infiniband device '([^']++)' port (\\d++) status:");

    Ibstatus(Survey survey) {
        super(survey, HEADING, HEADING);
    }

    @Override
    void readAdapter(DeviceFacts adapter, String key, Value value) {}

    @Override
    void readPort(PortFacts port, String key, Value value) {
        if (Values.isHidden(value.text())) {
            return;
        }
        switch (key) {
            case "defaultgid" -> port.gid(0, Gid.parse(value.whole()), Optional.empty(), value.place());
            case "baselid" -> value.into(port, Fact.LID, Values::lid);
            case "smlid" -> value.into(port, Fact.SM_LID, Values::lid);
            case "state" -> port.state(Values.code(value.whole()), value.place());
            case "physstate" -> port.physicalState(Values.code(value.whole()), value.place());
            case "rate" -> value.into(port, Fact.RATE, LinkRate::parseSysfs);
            case "linklayer" -> value.into(port, Fact.LINK_LAYER, Values::linkLayer);
            default -> {}
        }
    }
}
