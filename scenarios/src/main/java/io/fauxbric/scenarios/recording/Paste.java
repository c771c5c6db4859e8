package io.fauxbric.scenarios.recording;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** Undoes what terminals, mail, editors and web pages do to a tool's output. No reader does any of this itself. */
final class Paste {
    /** Far more than any tool prints, and little enough that matching a line stays quick. */
    private static final int LONGEST_LINE = 4096;

    private static final Pattern ESCAPE =
            Pattern.compile("\u001b(?:\\[[0-?]*+[ -/]*+[@-~]|][^\u0007\u001b]*+\u0007?|\\([A-Z])");
    private static final Pattern QUOTING =
            Pattern.compile("^[\\s>]*+(?:`++|~~~++|(?i:<pre>|<code>)++)?|(?<!`)`++$|(?i:</code>(?:</pre>)?|</pre>)$");
    /** What the RDMA tools write to standard error, which can land in the middle of their output. */
    private static final Pattern COMPLAINT =
            Pattern.compile("(?:\\S{1,80}: )?(?:ibwarn|ibpanic|iberror|libibverbs): |src/\\w++\\.c:\\d++; ");

    private Paste() {}

    static List<Line> lines(byte[] bytes, String file) {
        List<Line> lines = new ArrayList<>();
        int number = 0;
        for (Iterator<String> raw = decode(bytes).lines().iterator(); raw.hasNext(); ) {
            String text = clean(raw.next());
            number++;
            if (!text.isEmpty() && !COMPLAINT.matcher(text).lookingAt()) {
                lines.add(new Line(text, file, number));
            }
        }
        return lines;
    }

    /** Whether a line is short enough to be a tool's. Only XML may have longer ones. */
    static boolean isShort(Line line) {
        return line.text().length() <= LONGEST_LINE;
    }

    private static String clean(String raw) {
        String text = raw.indexOf('\u001b') < 0 ? raw : ESCAPE.matcher(raw).replaceAll("");
        text = text.replace('\u00a0', ' ')
                .replace("\ufeff", "")
                .replace("\u200b", "")
                .replace('\u201c', '"')
                .replace('\u201d', '"')
                .replace('\u2018', '\'')
                .replace('\u2019', '\'')
                .strip();
        boolean marked =
                !text.isEmpty() && (">`~<".indexOf(text.charAt(0)) >= 0 || text.endsWith("`") || text.endsWith(">"));
        return marked ? QUOTING.matcher(text).replaceAll("").strip() : text;
    }

    /** UTF-8, unless a byte order mark says otherwise. */
    private static String decode(byte[] bytes) {
        try (BOMInputStream in = BOMInputStream.builder()
                .setByteArray(bytes)
                .setByteOrderMarks(ByteOrderMark.UTF_8, ByteOrderMark.UTF_16LE, ByteOrderMark.UTF_16BE)
                .get()) {
            return new String(
                    in.readAllBytes(), Charset.forName(Objects.requireNonNullElse(in.getBOMCharsetName(), "UTF-8")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
