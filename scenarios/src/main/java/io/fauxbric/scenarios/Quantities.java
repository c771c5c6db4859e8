package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Sizes and hardware addresses as scenarios write them. */
final class Quantities {
    private static final Pattern SIZE = Pattern.compile("(?i)(\\d{1,18}) ?(?:([KMGT])(?:iB)?|B)?");
    private static final Pattern GUID = Pattern.compile("\\p{XDigit}{4}(:\\p{XDigit}{4}){3}|0[xX]\\p{XDigit}{1,16}|0");
    private static final Pattern MAC = Pattern.compile("\\p{XDigit}{2}(:\\p{XDigit}{2}){5}");

    private Quantities() {}

    static long bytes(String text) {
        Matcher size = SIZE.matcher(text);
        if (size.matches()) {
            int shift = size.group(2) == null
                    ? 0
                    : 10 * (1 + "KMGT".indexOf(size.group(2).toUpperCase(Locale.ROOT)));
            long count = Long.parseLong(size.group(1));
            if (count <= Long.MAX_VALUE >> shift) {
                return count << shift;
            }
        }
        throw new InputException("'" + text + "' is not a size, such as 64KiB (units: KiB, MiB, GiB, TiB)");
    }

    static long guid(String text) {
        return hexadecimal(text, GUID, "a GUID, such as 0x0002c90300a1b2c0 or 0002:c903:00a1:b2c0");
    }

    static long mac(String text) {
        return hexadecimal(text, MAC, "a MAC address, such as 0c:42:a1:00:00:01");
    }

    private static long hexadecimal(String text, Pattern form, String expected) {
        if (!form.matcher(text).matches()) {
            throw new InputException("'" + text + "' is not " + expected);
        }
        return Long.parseUnsignedLong(text.replaceAll(":|0[xX]", ""), 16);
    }
}
