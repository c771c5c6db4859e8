package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the usual output of {@code ibnetdiscover}, and ibsim's net files, which are that without GUIDs and comments. */
final class TopologyFile extends ToolReader {
    private static final String TOOL = "ibnetdiscover or an ibsim net file";
    private static final String NUMBER = "\\[(\\d++)](?:\\[ext \\d++])? (?:\\((\\p{XDigit}++)\\))? ";
    private static final Pattern START =
            Line.pattern("# Topology file:|# Initiated from node|vendid=|(?:Switch|Ca|Hca) \\d++ \"");
    private static final Pattern ORIGIN = Line.pattern("# Initiated from node (\\p{XDigit}{16}).*");
    private static final Pattern ID = Line.pattern("(vendid|devid|sysimgguid|switchguid|caguid|rtguid)=(\\w*+).*");
    private static final Pattern NODE_START = Line.pattern("(?:Switch|Ca|Hca|Rt) \\d++ (?:\"|$)");
    private static final Pattern NODE = Line.pattern("(Switch|Ca|Hca|Rt) (\\d++) \"([^\"]++)\" (?:#(.*))?");
    private static final Pattern NODE_COMMENT =
            Line.pattern(" \"(.*)\" (?:(base|enhanced) port 0 lid (\\d++) lmc (\\d++)|\\(scp\\))?");
    private static final Pattern LINK_START = Line.pattern("\\[\\d++] (?:[\\[(\"]|$)");
    private static final Pattern FAR_END = Line.pattern("[^#]*\"[SH]-\\p{XDigit}{16}\" \\[");
    private static final Pattern LINK = Line.pattern(NUMBER + "\"([^\"]++)\" " + NUMBER + "(?:w=(\\d++))? (?:#(.*))?");
    private static final Pattern LINK_COMMENT =
            Line.pattern(" (?:lid (\\d++) lmc (\\d++))? \"(.*)\" lid (\\d++)(?:\\s++(\\d++x(?:\\w++|\\?++)).*)?");
    private static final Pattern GUID_NAME = Line.pattern("([SHR])-(\\p{XDigit}{16})");

    private final Map<String, DeviceFacts> nodes = new LinkedHashMap<>();
    private final Map<String, Line> undeclared = new LinkedHashMap<>();
    private final Map<String, Line> ids = new HashMap<>();
    private @Nullable DeviceFacts node;

    TopologyFile(Survey survey) {
        super(survey, Line.starting(START));
    }

    @Override
    void read(Line line) {
        Matcher matcher;
        if (line.startsWith(LINK_START) || line.startsWith(FAR_END)) {
            readLink(line.require(LINK, TOOL), line);
        } else if (line.startsWith(NODE_START)) {
            readNode(line.require(NODE, TOOL), line);
        } else if ((matcher = line.match(ID)) != null) {
            node = null;
            Values.guid(matcher.group(2));
            ids.put(matcher.group(1).toLowerCase(Locale.ROOT), line);
        } else if ((matcher = line.match(ORIGIN)) != null) {
            survey.seenFrom(Values.guid(matcher.group(1)));
        }
    }

    /** An excerpt of ibnetdiscover still tells what each far end is. A net file does not. */
    @Override
    void finish() {
        undeclared.forEach((name, line) -> {
            throw new InputException("no Switch or Hca line has the name \"" + name + "\"").at(line.place());
        });
    }

    private DeviceFacts named(String name, Line line) {
        return nodes.computeIfAbsent(name, _ -> {
            DeviceFacts device = survey.device(line.place());
            Matcher guid = GUID_NAME.matcher(name);
            if (guid.matches()) {
                device.set(Fact.IS_SWITCH, guid.group(1).equalsIgnoreCase("S"), line.place());
                device.set(Fact.NODE_GUID, Values.guid(guid.group(2)), line.place());
            } else {
                device.set(Fact.DESCRIPTION, name, line.place());
                undeclared.put(name, line);
            }
            return device;
        });
    }

    private void readNode(Matcher header, Line line) {
        String place = line.place();
        DeviceFacts device = named(header.group(3), line);
        node = device;
        undeclared.remove(header.group(3));
        device.set(Fact.IS_SWITCH, header.group(1).equalsIgnoreCase("Switch"), place);
        device.set(Fact.PORT_COUNT, Numbers.inRange(header.group(2), 1, 0xff), place);
        ids.forEach((key, source) -> {
            String value = source.require(ID, TOOL).group(2);
            switch (key) {
                case "vendid" -> device.set(Attributes.VENDOR_ID, value, source.place());
                case "devid" -> device.set(Attributes.PCI_DEVICE, value, source.place());
                case "sysimgguid" -> device.set(Fact.SYSTEM_GUID, Values.guid(value), source.place());
                default -> device.set(Fact.NODE_GUID, Values.guid(value), source.place());
            }
        });
        ids.clear();
        Matcher comment = comment(header.group(3), header.group(4), NODE_COMMENT, line);
        if (comment != null) {
            device.set(Fact.DESCRIPTION, comment.group(1), place);
            if (comment.group(2) != null) {
                device.set(Fact.ENHANCED_PORT_0, comment.group(2).equalsIgnoreCase("enhanced"), place);
                device.port(0).set(Fact.LID, Values.lid(comment.group(3)), place);
            }
        }
    }

    private void readLink(Matcher link, Line line) {
        if (node == null) {
            throw new InputException("this link comes before its Switch or Ca line");
        }
        String place = line.place();
        DeviceFacts peer = named(link.group(3), line);
        PortFacts near = node.port(Values.port(link.group(1)));
        PortFacts far = peer.port(Values.port(link.group(4)));
        survey.cable(near, far, place);
        Optional.ofNullable(link.group(2)).ifPresent(guid -> near.set(Fact.GUID, Values.guid(guid), place));
        Optional.ofNullable(link.group(5)).ifPresent(guid -> far.set(Fact.GUID, Values.guid(guid), place));
        // A net file may give a width, and gives no speed.
        Optional<String> rate = Optional.ofNullable(link.group(6)).map(lanes -> lanes + "x" + Speed.HDR);
        Matcher comment = comment(link.group(3), link.group(7), LINK_COMMENT, line);
        if (comment != null) {
            if (comment.group(1) != null) {
                near.set(Fact.LID, Values.lid(comment.group(1)), place);
                near.set(Fact.LMC, Values.code(comment.group(2)), place);
            }
            peer.set(Fact.DESCRIPTION, comment.group(3), place);
            (peer.get(Fact.IS_SWITCH).orElse(false) ? peer.port(0) : far)
                    .set(Fact.LID, Values.lid(comment.group(4)), place);
            rate = Optional.ofNullable(comment.group(5)).filter(text -> !text.endsWith("?"));
        }
        rate.map(LinkRate::parse).ifPresent(known -> {
            near.set(Fact.RATE, known, place);
            far.set(Fact.RATE, known, place);
        });
    }

    /** After a name that is a GUID, a comment holds data. In a net file it is only a comment. */
    private static @Nullable Matcher comment(String name, @Nullable String text, Pattern format, Line line) {
        if (text == null || !GUID_NAME.matcher(name).matches()) {
            return null;
        }
        Matcher matcher = format.matcher(text);
        if (!matcher.matches()) {
            throw line.damaged(TOOL);
        }
        return matcher;
    }
}
