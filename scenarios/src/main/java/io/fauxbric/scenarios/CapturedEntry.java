package io.fauxbric.scenarios;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.spec.FileSpec;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A node's captured tree, written out file by file. */
final class CapturedEntry {
    private static final List<String> KEYS = List.of("hex", "link", "directory", "missing", "fails");
    private static final Pattern PATH = Pattern.compile("(?:/(?!\\.\\.?(?:/|$))[^/\\x00]++){1,64}");
    private static final Pattern PLAIN = Pattern.compile("[\\t\\n -~]*+");

    private CapturedEntry() {}

    static Map<String, FileSpec> read(YamlValue source) {
        Map<String, FileSpec> tree = new TreeMap<>();
        for (YamlValue.Pair pair : source.pairs()) {
            if (!PATH.matcher(pair.key().text()).matches()) {
                throw pair.key().error("a captured path is absolute, without '.' or '..', and at most 64 deep");
            }
            tree.put(pair.key().text(), file(pair.value()));
        }
        return tree;
    }

    static Map<String, Object> write(Map<String, FileSpec> tree) {
        Map<String, Object> entries = new TreeMap<>();
        tree.forEach((path, file) -> entries.put(
                path,
                switch (file) {
                    case FileSpec.Content content ->
                        PLAIN.matcher(content.bytes()).matches()
                                ? content.bytes()
                                : Map.of("hex", HexFormat.of().formatHex(content.toBytes()));
                    case FileSpec.Link(String target) -> Map.of("link", target);
                    case FileSpec.Directory() -> Map.of("directory", true);
                    case FileSpec.Missing() -> Map.of("missing", true);
                    case FileSpec.Failing(Errno errno) -> Map.of("fails", errno);
                }));
        return entries;
    }

    private static FileSpec file(YamlValue value) {
        if (!value.isMapping()) {
            value.spend(value.text().length() / 64);
            return FileSpec.Content.of(value.text().getBytes(StandardCharsets.UTF_8));
        }
        Map<String, YamlValue> fields = value.fields("captured file", KEYS).values();
        if (fields.size() != 1) {
            throw value.error("a captured file is its text, or has one of the keys " + String.join(", ", KEYS));
        }
        YamlValue only = fields.values().iterator().next();
        value.spend(only.text().length() / 64);
        return switch (fields.keySet().iterator().next()) {
            case "hex" -> only.as(CapturedEntry::binary);
            case "link" -> new FileSpec.Link(only.text());
            case "directory" -> new FileSpec.Directory();
            case "missing" -> new FileSpec.Missing();
            default -> new FileSpec.Failing(only.as(name -> Names.constant(Errno.class, "error", name)));
        };
    }

    private static FileSpec binary(String digits) {
        try {
            return FileSpec.Content.of(HexFormat.of().parseHex(digits));
        } catch (IllegalArgumentException e) {
            throw new InputException("these are not pairs of hexadecimal digits");
        }
    }
}
