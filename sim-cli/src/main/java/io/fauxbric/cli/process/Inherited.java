package io.fauxbric.cli.process;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What the user's shell gave the launcher, before the launcher and the JVM changed it. */
public final class Inherited {
    /** The launcher puts this before the names of variables that must not act on the JVM. */
    private static final String KEPT = "FAUXBRIC_KEPT_";

    private Inherited() {}

    /** A copy of the user's environment. */
    public static Map<String, String> environment() {
        Map<String, String> environment = new HashMap<>(System.getenv());
        if (System.getProperty("fauxbric.descriptors") != null) {
            environment.remove("LC_ALL");
            environment.remove("FAUXBRIC_TRAINING");
        }
        System.getenv().forEach((name, value) -> {
            if (name.startsWith(KEPT)) {
                environment.remove(name);
                environment.put(name.substring(KEPT.length()), value);
            }
        });
        return environment;
    }

    /** The bytes of {@code NAME=VALUE} for each variable. One that is unchanged keeps its bytes, even if not text. */
    static List<byte[]> encode(Map<String, String> environment) throws IOException {
        Map<String, byte[]> original = new HashMap<>();
        for (byte[] variable : strings("environ")) {
            original.put(new String(variable, StandardCharsets.UTF_8), variable);
        }
        return environment.entrySet().stream()
                .map(variable -> variable.getKey() + "=" + variable.getValue())
                .map(text -> original.getOrDefault(text, text.getBytes(StandardCharsets.UTF_8)))
                .toList();
    }

    /** The bytes of this process's last arguments, which need not be text in any encoding. */
    static List<byte[]> lastArguments(int count) throws IOException {
        List<byte[]> all = strings("cmdline");
        return all.subList(all.size() - count, all.size());
    }

    static List<String> commandLine() throws IOException {
        return strings("cmdline").stream()
                .map(bytes -> new String(bytes, StandardCharsets.UTF_8))
                .toList();
    }

    /** The open descriptors that the user did not pass in. */
    static List<Integer> ownDescriptors() throws IOException {
        List<String> passed =
                List.of(System.getProperty("fauxbric.descriptors", "0 1 2").split(" "));
        try (Stream<Path> open = Files.list(Path.of("/proc/self/fd"))) {
            return open.map(link -> link.getFileName().toString())
                    .filter(number -> !passed.contains(number))
                    .map(Integer::valueOf)
                    .toList();
        }
    }

    /** Whether the user was ignoring a signal that the JVM has since given a handler. */
    static boolean ignored(Signal signal) {
        return System.getProperty("fauxbric.traps", "").contains(signal.name());
    }

    private static List<byte[]> strings(String procFile) throws IOException {
        String[] strings = Files.readString(Path.of("/proc/self", procFile), StandardCharsets.ISO_8859_1)
                .split("\0", -1);
        return Arrays.stream(strings, 0, strings.length - 1)
                .map(string -> string.getBytes(StandardCharsets.ISO_8859_1))
                .toList();
    }
}
