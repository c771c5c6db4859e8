package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A link as {@code iblinkinfo} and {@code ibqueryerrors -r} print it, from the near port's LID on. */
final class LinkInfo {
    private static final Pattern FORMAT = Line.pattern(
            "(\\d++)\\s++(\\d++)\\[[^]]*+] ==\\( (?:(\\d++)X (\\S[^/]*?))? ([a-z]++)/ (\\w++)\\)(?: \\(HOQ[^)]*+\\))?==> "
                    + "(?:(?:0x(\\p{XDigit}{16}))? (\\d++)\\s++(\\d++)\\[[^]]*+] \"(.*)\" \\(.*\\)|\\[ ] \"\" \\( \\)|\"Port not available\")");

    /** LIDs name devices within one file alone. Before a subnet manager has run, only descriptions do. */
    private record Address(LinkInfo file, Object lidOrDescription) {}

    private final Survey survey;
    private final Map<Object, DeviceFacts> farEnds = new HashMap<>();

    LinkInfo(Survey survey) {
        this.survey = survey;
    }

    /** Adds what {@code text}, the end of a line, tells of a port of {@code device} and of its far end. */
    PortFacts read(DeviceFacts device, String text, Line line, String tool) {
        Matcher link = FORMAT.matcher(text);
        if (!link.matches()) {
            throw line.damaged(tool);
        }
        String place = line.place();
        PortFacts near = device.port(Values.port(link.group(2)));
        int lid = Values.lid(link.group(1));
        near.set(Fact.LID, lid, place);
        device.knownAs(address(lid, device.get(Fact.DESCRIPTION).orElse("")));
        near.set(Fact.STATE, Values.state(link.group(5)), place);
        Values.physicalState(link.group(6)).ifPresent(state -> near.set(Fact.PHYSICAL_STATE, state, place));
        Optional<LinkRate> rate = Optional.ofNullable(link.group(3))
                .map(lanes -> new LinkRate(
                        Values.port(lanes), Values.laneSpeed(link.group(4).strip())));
        rate.ifPresent(known -> near.set(Fact.RATE, known, place));
        if (link.group(8) != null) {
            PortFacts far = farEnd(link, place);
            rate.ifPresent(known -> far.set(Fact.RATE, known, place));
            survey.cable(near, far, place);
        }
        return near;
    }

    private PortFacts farEnd(Matcher link, String place) {
        int lid = Values.lid(link.group(8));
        Optional<Long> guid = Optional.ofNullable(link.group(7)).map(Values::guid);
        DeviceFacts peer =
                farEnds.computeIfAbsent(guid.isPresent() ? guid.get() : address(lid, link.group(10)), alias -> {
                    DeviceFacts seen = survey.device(place);
                    seen.knownAs(alias);
                    return seen;
                });
        peer.set(Fact.DESCRIPTION, link.group(10), place);
        PortFacts far = peer.port(Values.port(link.group(9)));
        far.set(Fact.LID, lid, place);
        guid.ifPresent(known -> far.set(Fact.GUID, known, place));
        return far;
    }

    private Address address(int lid, String description) {
        return new Address(this, PortFacts.isAssigned(lid) ? lid : description);
    }
}
