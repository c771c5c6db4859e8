package io.fauxbric.core.spec;

import io.fauxbric.core.base.InputException;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A PCI function's address, written {@code 0000:82:00.0}. */
public record PciAddress(int domain, int bus, int device, int function) {
    private static final Pattern FORMAT =
            Pattern.compile("(?:(\\p{XDigit}{4}):)?(\\p{XDigit}{2}):([01]\\p{XDigit})\\.([0-7])");

    public static PciAddress parse(String text) {
        Matcher matcher = FORMAT.matcher(text);
        if (!matcher.matches()) {
            throw new InputException("'" + text + "' is not a PCI address, such as 0000:82:00.0");
        }
        return new PciAddress(
                Integer.parseInt(Objects.requireNonNullElse(matcher.group(1), "0"), 16),
                Integer.parseInt(matcher.group(2), 16),
                Integer.parseInt(matcher.group(3), 16),
                Integer.parseInt(matcher.group(4)));
    }

    @Override
    public String toString() {
        HexFormat hex = HexFormat.of();
        return hex.toHexDigits((short) domain) + ":" + hex.toHexDigits((byte) bus) + ":"
                + hex.toHexDigits((byte) device) + "." + function;
    }
}
