package io.fauxbric.scenarios.recording;

import io.fauxbric.core.Counter;
import io.fauxbric.core.PhysicalState;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.base.Speed;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Values as the RDMA tools print them. */
final class Values {
    private static final Pattern GUID =
            Pattern.compile("(?:0[xX])?(\\p{XDigit}{1,16})|\\p{XDigit}{4}(?::\\p{XDigit}{4}){3}");
    private static final Pattern REDACTED = Pattern.compile("(?i)xx|\\*|redacted|unknown|\\.\\.\\.|<.*>");
    private static final Pattern CODE = Pattern.compile("^(\\d++):|\\((\\d++)\\)$");
    private static final Pattern GBPS = Pattern.compile("(?i)(\\d{1,3})(?:\\.\\d++)?\\s*+Gbps\\s*+(\\(FDR10\\))?");
    /** A lane's whole Gb/s, as {@code iblinkinfo} prints its signalling rate. */
    private static final Map<Integer, Speed> SPEEDS = Map.of(
            2, Speed.SDR, 5, Speed.DDR, 10, Speed.QDR, 14, Speed.FDR, 25, Speed.EDR, 53, Speed.HDR, 106, Speed.NDR, 212,
            Speed.XDR);

    private Values() {}

    static long guid(String text) {
        Matcher matcher = GUID.matcher(text);
        if (!matcher.matches()) {
            throw new InputException("'" + text + "' is not a GUID");
        }
        return HexFormat.fromHexDigitsToLong(Objects.requireNonNullElse(matcher.group(1), text.replace(":", "")));
    }

    /** Whether the reporter has hidden the value, or the tool could not read it. */
    static boolean isHidden(String text) {
        return REDACTED.matcher(text).find();
    }

    static int lid(String text) {
        return Numbers.inRange(text, 0, 0xffff);
    }

    static int port(String text) {
        return Numbers.inRange(text, 0, 0xff);
    }

    /** The number in {@code 4: ACTIVE} or {@code PORT_ACTIVE (4)}, or a number alone. */
    static int code(String text) {
        Matcher matcher = CODE.matcher(text);
        return Numbers.inRange(
                matcher.find() ? Objects.requireNonNullElse(matcher.group(1), matcher.group(2)) : text, 0, 0xffff);
    }

    static PortState state(String name) {
        return name.equalsIgnoreCase("Initializing") || name.equalsIgnoreCase("Initialize")
                ? PortState.INIT
                : Names.constant(PortState.class, "port state", name);
    }

    /** Empty for the states that a link passes through while it trains, which the model lacks. */
    static Optional<PhysicalState> physicalState(String name) {
        return Arrays.stream(PhysicalState.values())
                .filter(state -> state.name().replace("_", "").equalsIgnoreCase(name))
                .findFirst();
    }

    static LinkLayer linkLayer(String name) {
        return switch (name.toLowerCase(Locale.ROOT)) {
            case "ib" -> LinkLayer.INFINIBAND;
            case "unknown" -> LinkLayer.UNSPECIFIED;
            default -> Names.constant(LinkLayer.class, "link layer", name);
        };
    }

    static Speed laneSpeed(String text) {
        Matcher matcher = GBPS.matcher(text);
        Speed speed = matcher.matches() ? SPEEDS.get(Integer.valueOf(matcher.group(1))) : null;
        if (speed == null) {
            throw new InputException("'" + text + "' is not a lane's speed, such as 25.78125 Gbps");
        }
        return matcher.group(2) == null ? speed : Speed.FDR10;
    }

    /** The counter that {@code perfquery} and {@code ibqueryerrors} call so; empty for one that the model lacks. */
    static Optional<Counter> counter(String name) {
        String wanted = name.toUpperCase(Locale.ROOT)
                .replace("PKTS", "PACKETS")
                .replaceFirst("COUNTER$", "")
                .replaceFirst("^PORT(?=UNI|MULTI)", "");
        return Arrays.stream(Counter.values())
                .filter(counter -> counter.name().replace("_", "").equals(wanted))
                .findFirst();
    }
}
