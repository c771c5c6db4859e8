package io.fauxbric.testkit;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The host's listening TCP sockets, as proc_net(5) lists them. */
final class Listeners {
    private static final int STATE_COLUMN = 3;
    private static final int INODE_COLUMN = 9;
    private static final String LISTEN = "0A";

    private Listeners() {}

    static boolean includeAny(List<ProcessHandle> processes) {
        Set<String> sockets = Stream.of("tcp", "tcp6")
                .flatMap(table -> lines(Path.of("/proc/self/net", table)).stream())
                .map(line -> line.strip().split("\\s+", -1))
                .filter(columns -> columns[STATE_COLUMN].equals(LISTEN))
                .map(columns -> "socket:[" + columns[INODE_COLUMN] + "]")
                .collect(Collectors.toSet());
        return processes.stream()
                .map(process -> new File("/proc/" + process.pid() + "/fd").listFiles())
                .filter(Objects::nonNull)
                .flatMap(Arrays::stream)
                .anyMatch(descriptor -> sockets.contains(target(descriptor.toPath())));
    }

    private static List<String> lines(Path table) {
        try {
            return Files.exists(table) ? Files.readAllLines(table) : List.of();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String target(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closedMeanwhile) {
            return "";
        }
    }
}
