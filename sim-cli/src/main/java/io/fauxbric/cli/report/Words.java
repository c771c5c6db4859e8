package io.fauxbric.cli.report;

import io.fauxbric.core.base.FileErrors;
import io.fauxbric.core.base.InputException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers and names as a reader wants them. */
final class Words {
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    private static final MathContext THREE_DIGITS = new MathContext(3);

    private Words() {}

    /** Sorts {@code node2} before {@code node10}: each number gets its length in front. */
    static String sortKey(String name) {
        return DIGITS.matcher(name)
                .replaceAll(number -> (char) ('A' + Math.min(number.group().length(), 25)) + number.group());
    }

    static String count(long number, String noun) {
        return String.format(
                Locale.ROOT, "%,d %s%s", number, noun, number == 1 ? "" : noun.endsWith("ch") ? "es" : "s");
    }

    static String bytes(double bytes) {
        return scaled(bytes, 1000, "B", "kB", "MB", "GB", "TB", "PB", "EB");
    }

    static String memory(long bytes) {
        return scaled((double) bytes, 1024, "B", "KiB", "MiB", "GiB", "TiB");
    }

    static String time(long nanos) {
        long seconds = nanos / 1_000_000_000;
        return seconds < 600
                ? scaled((double) nanos, 1000, "ns", "µs", "ms", "s")
                : String.format(Locale.ROOT, "%d:%02d:%02d", seconds / 3600, seconds / 60 % 60, seconds % 60);
    }

    static InputException unwritable(Path path, Throwable why) {
        return new InputException("cannot write " + path + " (" + FileErrors.describe(why) + ")");
    }

    private static String scaled(double amount, int step, String... units) {
        int unit = 0;
        double value = amount;
        for (; value >= step && unit < units.length - 1; unit++) {
            value /= step;
        }
        return BigDecimal.valueOf(value)
                        .round(THREE_DIGITS)
                        .stripTrailingZeros()
                        .toPlainString() + " " + units[unit];
    }
}
