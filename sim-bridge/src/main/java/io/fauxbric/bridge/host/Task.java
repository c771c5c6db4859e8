package io.fauxbric.bridge.host;

import io.fauxbric.bridge.server.Call;
import io.fauxbric.core.base.Errno;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A thread of the host, and the process that it belongs to. */
record Task(int thread, int process) {
    private static final Pattern GROUP = Pattern.compile("\nTgid:\t(\\d+)");

    /** The thread with this id; the caller's main thread for 0. */
    static Task named(Call call, long id) {
        int own = call.process().pid();
        if (id == 0 || id == own) {
            return new Task(own, own);
        }
        Matcher group = GROUP.matcher(read("/proc/" + (int) id + "/status"));
        if (!group.find()) {
            throw Errno.ESRCH.because("thread " + id + " has ended");
        }
        return new Task((int) id, Integer.parseInt(group.group(1)));
    }

    /** One of the host's files about a thread. */
    static String read(String path) {
        try {
            return Files.readString(Path.of(path), StandardCharsets.ISO_8859_1);
        } catch (IOException e) {
            throw Errno.ESRCH.because("no thread has " + path);
        }
    }

    boolean isMain() {
        return thread == process;
    }

    /** The ids of all the threads in its process. */
    Set<Integer> siblings() {
        try (Stream<Path> folders = Files.list(Path.of("/proc/" + process + "/task"))) {
            return folders.map(folder -> Integer.valueOf(folder.getFileName().toString()))
                    .collect(Collectors.toSet());
        } catch (IOException | UncheckedIOException e) {
            throw Errno.ESRCH.because("process " + process + " has ended");
        }
    }
}
