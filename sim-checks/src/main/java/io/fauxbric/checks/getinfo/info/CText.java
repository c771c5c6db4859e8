package io.fauxbric.checks.getinfo.info;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Values and tests of {@code struct fi_info} as C source. Constants are numbers, since headers retire names. */
public final class CText {
    private CText() {}

    /** A string literal that is also safe inside a comment. Each character stands for one byte. */
    public static String string(@Nullable String text) {
        if (text == null) {
            return "NULL";
        }
        StringBuilder literal = new StringBuilder("\"");
        for (byte each : text.getBytes(StandardCharsets.ISO_8859_1)) {
            boolean plain = each >= ' ' && each <= '~' && "\"\\?*".indexOf(each) < 0;
            literal.append(plain ? Character.toString(each) : "\\%03o".formatted(each & 0xff));
        }
        return literal.append('"').toString();
    }

    public static String number(long value) {
        return value >>> 16 == 0 ? Long.toString(value) : "0x" + Long.toHexString(value) + "ULL";
    }

    /** Such as {@code r->tx_attr->size}. */
    public static String member(String structure, Field field) {
        return structure + "->" + field.toString().replace(".", "->");
    }

    /** That the result {@code r} has this entry's value. Addresses are compared by length alone. */
    public static String holds(Field field, Info entry) {
        String member = member("r", field);
        if (!entry.isSet(field)) {
            return "!" + member;
        }
        return switch (field.kind()) {
            case TEXT -> member + " && !strcmp(" + member + ", " + string(entry.text(field)) + ")";
            case ADDRESS ->
                member + " && " + member + "len == "
                        + Objects.requireNonNull(entry.address(field)).length();
            default -> member + " == " + number(entry.get(field));
        };
    }

    public static String holdsAll(List<Field> fields, Info entry) {
        return fields.stream().map(field -> holds(field, entry)).collect(Collectors.joining(" &&\n            "));
    }
}
