package io.fauxbric.checks.getinfo;

import io.fauxbric.checks.getinfo.laws.Key;
import io.fauxbric.checks.getinfo.laws.Law;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.commons.io.input.BOMInputStream;

/** Violations that a project lives with: after the line {@code version 1}, a provider, a law and a field to a line. */
public record KnownViolations(Set<Key> keys) {
    public static final KnownViolations NONE = new KnownViolations(Set.of());

    private static final String HEADER = "version 1";
    private static final int LONGEST_FILE = 1 << 20;

    public KnownViolations {
        keys = Set.copyOf(keys);
    }

    public static KnownViolations read(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new InputException(file + " is a folder, not a list of known violations");
        }
        try (InputStream in = BOMInputStream.builder().setPath(file).get()) {
            byte[] bytes = in.readNBytes(LONGEST_FILE + 1);
            if (bytes.length > LONGEST_FILE) {
                throw new InputException(file + " is longer than the limit of 1 MiB");
            }
            return parse(new String(bytes, StandardCharsets.UTF_8), file.toString());
        } catch (NoSuchFileException _) {
            throw new InputException(file + " does not exist");
        }
    }

    /** Messages call the text by {@code name}. */
    public static KnownViolations parse(String text, String name) {
        if (text.indexOf(0) >= 0) {
            throw new InputException(name + " is not UTF-8 text; if it was saved as UTF-16, save it again");
        }
        Set<Key> keys = new HashSet<>();
        boolean begun = false;
        List<String> lines = text.lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            String line = lines.get(i)
                    .replaceFirst("#.*", "")
                    .replaceAll("\\h+", " ")
                    .strip()
                    .toLowerCase(Locale.ROOT);
            try {
                if (!line.isEmpty() && begun) {
                    keys.add(key(line));
                } else if (!line.isEmpty() && !line.equals(HEADER)) {
                    throw new InputException(
                            "a list of known violations begins with '" + HEADER + "', not '" + line + "'");
                }
            } catch (InputException e) {
                throw e.at(name + ":" + (i + 1));
            }
            begun |= !line.isEmpty();
        }
        return new KnownViolations(keys);
    }

    public boolean has(Key key) {
        return keys.contains(new Key(key.provider().toLowerCase(Locale.ROOT), key.law(), key.field()));
    }

    /** The file that lists these and the findings. */
    public String textWith(List<Finding> findings) {
        Map<Key, String> lines = new TreeMap<>();
        keys.forEach(key -> lines.put(key, key.toString()));
        findings.forEach(finding -> lines.put(
                finding.key(),
                finding.key() + "  # " + finding.evidence().detail().replaceAll("\\R", " ")));
        return "# Known violations for 'fauxbric check getinfo': provider, law, field.\n" + HEADER + "\n"
                + lines.values().stream().map(line -> line + "\n").collect(Collectors.joining());
    }

    private static Key key(String line) {
        String[] words = line.split(" ", -1);
        if (words.length != 3) {
            throw new InputException(
                    "'" + line + "' is not a provider, a law and a field, such as 'tcp sizes tx_attr.size'");
        }
        return new Key(words[0], Names.constant(Law.class, "law", words[1]), words[2]);
    }
}
