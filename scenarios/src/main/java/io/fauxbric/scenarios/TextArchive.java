package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.scenarios.recording.Recordings;
import io.fauxbric.sysfs.TreeCapture;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** The plain-text archives of Prometheus's {@code ttar}, in which its projects keep their sysfs fixtures. */
final class TextArchive implements FileFormat {
    private static final Pattern START =
            Pattern.compile("(?m)^(?:Directory: .*\\R+Mode: [0-7]+|Path: .*\\R+(?:Lines: \\d+|SymlinkTo: .*))\\s*$");

    @Override
    public boolean recognises(byte[] head) {
        return START.matcher(new String(head, StandardCharsets.ISO_8859_1)).find();
    }

    @Override
    public void read(InputStream in, String name, Draft draft) throws IOException {
        byte[] bytes = FileFormat.readAtMost(Recordings.MOST_TEXT_BYTES, in, "ttar archive", name);
        List<String> lines =
                new String(bytes, StandardCharsets.ISO_8859_1).lines().toList();
        Map<String, FileSpec> files = new HashMap<>();
        for (int at = 0; at < lines.size(); at++) {
            try {
                at += entry(lines.subList(at, lines.size()), files);
            } catch (InputException e) {
                throw e.at(name + ":" + (at + 1));
            }
        }
        draft.recordings().readBundle(files, name);
    }

    /** Reads the entry that the first line starts, if it does, and returns how many more lines that took. */
    private static int entry(List<String> lines, Map<String, FileSpec> files) {
        if (files.size() > TreeCapture.MAX_ENTRIES) {
            throw new InputException("an archive has at most " + TreeCapture.MAX_ENTRIES + " entries");
        }
        field(lines, 0, "Directory").ifPresent(path -> files.put(TreeArchive.absolute(path), new FileSpec.Directory()));
        Optional<String> path = field(lines, 0, "Path").map(TreeArchive::absolute);
        if (path.isEmpty()) {
            return 0;
        }
        Optional<String> target = field(lines, 1, "SymlinkTo");
        if (target.isPresent()) {
            files.put(path.get(), new FileSpec.Link(target.get()));
            return 1;
        }
        int count = Numbers.inRange(
                field(lines, 1, "Lines")
                        .orElseThrow(() -> new InputException("a Path needs Lines or SymlinkTo on the next line")),
                0,
                Integer.MAX_VALUE);
        if (count > lines.size() - 3 || field(lines, count + 2, "Mode").isEmpty()) {
            throw new InputException("this file does not have " + count + " lines and then a Mode");
        }
        files.put(
                path.get(),
                new FileSpec.Content(lines.subList(2, count + 2).stream()
                        .map(TextArchive::unescape)
                        .collect(Collectors.joining())));
        return count + 1;
    }

    private static Optional<String> field(List<String> lines, int index, String key) {
        return index < lines.size() && lines.get(index).startsWith(key + ": ")
                ? Optional.of(lines.get(index).substring(key.length() + 2).strip())
                : Optional.empty();
    }

    /** {@code EOF} stands for a missing newline and {@code NULLBYTE} for a zero, unless a backslash comes first. */
    private static String unescape(String line) {
        return (line + "\n")
                .replaceAll("(?<!\\\\)EOF\n", "")
                .replaceAll("(?<!\\\\)NULLBYTE", "\0")
                .replaceAll("\\\\(EOF|NULLBYTE)", "$1");
    }
}
