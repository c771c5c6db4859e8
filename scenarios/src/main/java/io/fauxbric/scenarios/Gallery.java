package io.fauxbric.scenarios;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** The built-in cases from real life. Each is a YAML file whose first line says what it teaches. */
public final class Gallery {
    private static final List<String> NAMES = List.of(
            "unreadable-file",
            "intel-no-counters",
            "hdr-speed-zero",
            "similar-names",
            "zero-guid",
            "gid-holes",
            "no-subnet-manager",
            "degraded-link",
            "first-port-down",
            "ethernet-first",
            "low-memlock",
            "no-numa",
            "stuck-counter",
            "limited-members",
            "pulled-cable");

    private Gallery() {}

    public static List<String> names() {
        return NAMES;
    }

    public static String lesson(String name) {
        return new String(read(name), StandardCharsets.UTF_8)
                .lines()
                .findFirst()
                .orElseThrow()
                .substring("# ".length());
    }

    /** Adds the case of this name, and returns whether there is one. */
    static boolean add(String source, Draft draft) {
        Optional<String> found = NAMES.stream().filter(source::equalsIgnoreCase).findFirst();
        found.ifPresent(name -> draft.afterRecordings(() -> YamlScenario.read(read(name), name, draft)));
        return found.isPresent();
    }

    private static byte[] read(String name) {
        try (InputStream in = Gallery.class.getResourceAsStream("gallery/" + name + ".yaml")) {
            return Objects.requireNonNull(in).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
