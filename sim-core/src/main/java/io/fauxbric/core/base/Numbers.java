package io.fauxbric.core.base;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Numbers and durations as users write them. */
public final class Numbers {
    private static final Pattern DURATION = Pattern.compile("(\\d{1,12}(?:\\.\\d{1,9})?) ?(ns|us|ms|s|m|h)");
    private static final List<Unit> UNITS = List.of(
            new Unit("h", 3_600_000_000_000L),
            new Unit("m", 60_000_000_000L),
            new Unit("s", 1_000_000_000L),
            new Unit("ms", 1_000_000L),
            new Unit("us", 1_000L),
            new Unit("ns", 1L));
    private static final Duration LONGEST = Duration.ofDays(3650);

    private record Unit(String symbol, long nanos) {}

    private Numbers() {}

    /** An unsigned 64-bit number, decimal or {@code 0x} hexadecimal. */
    public static long unsigned(String text) {
        try {
            return text.regionMatches(true, 0, "0x", 0, 2)
                    ? Long.parseUnsignedLong(text.substring(2), 16)
                    : Long.parseUnsignedLong(text);
        } catch (NumberFormatException e) {
            throw new InputException("'" + text + "' is not a whole number, such as 16 or 0x10");
        }
    }

    public static int inRange(String text, int least, int most) {
        long value = unsigned(text);
        if (value < least || value > most) {
            throw new InputException(text + " is outside " + least + " to " + most);
        }
        return (int) value;
    }

    /** A duration such as {@code 2s}, {@code 1.5ms} or {@code 3m}. */
    public static Duration duration(String text) {
        Matcher matcher = DURATION.matcher(text.toLowerCase(Locale.ROOT));
        if (!matcher.matches()) {
            throw new InputException(
                    "'" + text + "' is not a duration, such as 2s or 500ms (units: ns, us, ms, s, m, h)");
        }
        Unit unit = UNITS.stream()
                .filter(each -> each.symbol.equals(matcher.group(2)))
                .findFirst()
                .orElseThrow();
        BigDecimal nanos = new BigDecimal(matcher.group(1)).multiply(BigDecimal.valueOf(unit.nanos));
        if (nanos.compareTo(BigDecimal.valueOf(LONGEST.toNanos())) > 0) {
            throw new InputException(text + " is longer than the limit of ten years");
        }
        return Duration.ofNanos(nanos.longValue());
    }

    /** The shortest whole-number text that {@link #duration} reads back. */
    public static String format(Duration duration) {
        long nanos = duration.toNanos();
        if (nanos == 0) {
            return "0s";
        }
        Unit unit = UNITS.stream()
                .filter(each -> nanos % each.nanos == 0)
                .findFirst()
                .orElseThrow();
        return nanos / unit.nanos + unit.symbol;
    }
}
