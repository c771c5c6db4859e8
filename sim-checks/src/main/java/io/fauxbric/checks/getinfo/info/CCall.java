package io.fauxbric.checks.getinfo.info;

import java.nio.charset.StandardCharsets;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** A {@link Query} as C source. */
public final class CCall {
    private static final int BYTES_A_LINE = 24;

    private CCall() {}

    /** The expression that makes the call, given {@code hints} and {@code info}. */
    public static String of(Query query) {
        return "fi_getinfo(FI_VERSION(%s), %s, %s, %s, hints, &info)"
                .formatted(
                        Fi.versionText(query.version()).replace(".", ", "),
                        CText.string(query.node()),
                        CText.string(query.service()),
                        query.flags() == 0 ? "0" : Symbols.CALL_FLAGS.format(query.flags()));
    }

    /** The statements that declare and fill {@code hints}. */
    public static String hints(@Nullable Info hints) {
        if (hints == null) {
            return "    struct fi_info *hints = NULL;\n";
        }
        StringBuilder out = new StringBuilder("    struct fi_info *hints = fi_allocinfo();\n");
        hints.nullParts().forEach(part -> out.append("    hints->").append(part).append(" = NULL;\n"));
        for (Field field : hints.fields()) {
            String member = CText.member("hints", field);
            out.append(
                    switch (field.kind()) {
                        case TEXT -> "    %s = strdup(%s);\n".formatted(member, CText.string(hints.text(field)));
                        case ADDRESS -> address(member, Objects.requireNonNull(hints.address(field)));
                        default ->
                            "    %s = %s;%s\n"
                                    .formatted(
                                            member,
                                            CText.number(hints.get(field)),
                                            hints.show(field).startsWith("FI_")
                                                    ? " /* " + hints.show(field) + " */"
                                                    : "");
                    });
        }
        return out.toString();
    }

    private static String address(String member, Address address) {
        byte[] bytes = address.bytes();
        int filler = bytes.length == 0 ? 0 : bytes[bytes.length - 1];
        int head = bytes.length;
        while (head > 0 && bytes[head - 1] == filler) {
            head--;
        }
        StringJoiner literal = new StringJoiner("\n           ").setEmptyValue("\"\"");
        for (int at = 0; at < head; at += BYTES_A_LINE) {
            literal.add(CText.string(
                    new String(bytes, at, Math.min(BYTES_A_LINE, head - at), StandardCharsets.ISO_8859_1)));
        }
        return """
                    %1$slen = %2$d; /* %3$s */
                    %1$s = memset(malloc(%2$d), 0x%4$02x, %2$d);
                    memcpy(%1$s, %5$s, %6$d);
                """.formatted(member, bytes.length, address, filler & 0xff, literal, head);
    }
}
