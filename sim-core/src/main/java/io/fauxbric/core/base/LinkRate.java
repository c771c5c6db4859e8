package io.fauxbric.core.base;

import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A link's width in lanes and its speed, written {@code 4xHDR}. */
public record LinkRate(int lanes, Speed speed) {
    /** The kernel's {@code enum ib_port_width}, by lanes. */
    private static final Map<Integer, Integer> WIDTH_CODES = Map.of(1, 1, 4, 2, 8, 4, 12, 8, 2, 16);

    private static final Pattern FORMAT = Pattern.compile("(\\d{1,2})[xX] ?(\\w+)");

    private static final Pattern SYSFS_FORMAT =
            Pattern.compile("(?i)[\\d.]++\\s*+Gb/sec\\s*+\\((\\d++)X(?:\\s++(\\w++))?\\)");

    public LinkRate {
        if (!WIDTH_CODES.containsKey(lanes)) {
            throw new InputException("a link has 1, 2, 4, 8 or 12 lanes, not " + lanes);
        }
    }

    public static LinkRate parse(String text) {
        Matcher matcher = FORMAT.matcher(text);
        if (!matcher.matches()) {
            throw new InputException("'" + text + "' is not a rate, such as 4xHDR");
        }
        return new LinkRate(Integer.parseInt(matcher.group(1)), Names.constant(Speed.class, "speed", matcher.group(2)));
    }

    /** A rate as sysfs writes it. Old kernels leave out the name of SDR. */
    public static LinkRate parseSysfs(String text) {
        Matcher rate = SYSFS_FORMAT.matcher(text);
        if (!rate.matches()) {
            throw new InputException("this is not a rate, such as '56 Gb/sec (4X FDR)'");
        }
        return parse(rate.group(1) + "x" + Objects.requireNonNullElse(rate.group(2), "SDR"));
    }

    public int widthCode() {
        return widthCode(lanes);
    }

    public static int widthCode(int lanes) {
        return Objects.requireNonNull(WIDTH_CODES.get(lanes));
    }

    public int deciGbps() {
        return lanes * speed.deciGbps();
    }

    /** The best rate that both ends of a cable can run. */
    public LinkRate negotiate(LinkRate other) {
        return new LinkRate(Math.min(lanes, other.lanes), speed.compareTo(other.speed) <= 0 ? speed : other.speed);
    }

    @Override
    public String toString() {
        return lanes + "x" + speed;
    }
}
