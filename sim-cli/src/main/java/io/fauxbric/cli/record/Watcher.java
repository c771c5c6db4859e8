package io.fauxbric.cli.record;

import io.fauxbric.core.Counter;
import io.fauxbric.core.spec.FileSpec;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Reads the ports' changing files again and again, and keeps the values that differ from the last. */
final class Watcher {
    /** Keeps the index well within what an archive may hold in one file. */
    private static final int MOST_CHARACTERS = 12 << 20;

    private final Map<String, String> last = new LinkedHashMap<>();
    private final List<String> changes = new ArrayList<>();
    private int characters;

    /** Starts from the values in the recorded tree. */
    Watcher(SortedMap<String, FileSpec> tree) throws IOException {
        for (Path adapter : LiveTree.list(LiveTree.ADAPTERS, ".*")) {
            for (Path port : LiveTree.list(adapter.resolve("ports"), "\\d+")) {
                for (String file : files(port)) {
                    if (tree.get(port.toRealPath().resolve(file).toString()) instanceof FileSpec.Content content) {
                        see(0, LiveTree.ADAPTERS.relativize(port.resolve(file)).toString(), content);
                    }
                }
            }
        }
    }

    /** Counters come before the state, so that a link is seen down no later than it is counted as down. */
    private static List<String> files(Path port) throws IOException {
        String counters =
                Arrays.stream(Counter.values()).map(Counter::name).collect(Collectors.joining("|", "(?i)", ""));
        List<String> files = new ArrayList<>();
        for (String group : List.of("counters", "hw_counters")) {
            LiveTree.list(port.resolve(group), counters).forEach(file -> files.add(group + "/" + file.getFileName()));
        }
        files.addAll(List.of("state", "rate", "lid"));
        return files;
    }

    /** Reads until the time is up or {@code stop} opens, and once more. Returns false if it had to end for lack of room. */
    boolean watch(Duration length, Duration interval, CountDownLatch stop) throws InterruptedException {
        long start = System.nanoTime();
        boolean ending = false;
        while (!ending && characters < MOST_CHARACTERS) {
            long left = length.toNanos() - (System.nanoTime() - start);
            ending = stop.await(Math.min(left, interval.toNanos()), TimeUnit.NANOSECONDS) || left <= interval.toNanos();
            long millis = Math.max(1, TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
            Map<String, FileSpec.Content> reading = new LinkedHashMap<>();
            for (String file : last.keySet()) {
                if (LiveTree.content(LiveTree.ADAPTERS.resolve(file)) instanceof FileSpec.Content content) {
                    reading.put(file, content);
                }
            }
            // A state is written before its counters, or a replay would take the count for a flap that nobody saw.
            reading.entrySet().stream()
                    .sorted(Comparator.comparing(file -> file.getKey().contains("counters/")))
                    .forEach(file -> see(millis, file.getKey(), file.getValue()));
        }
        return ending;
    }

    List<String> changes() {
        return changes;
    }

    /** A counter that reads {@code N/A (no PMA)} has no value. */
    private void see(long millis, String file, FileSpec.Content content) {
        String value = content.bytes().strip();
        if (!value.isEmpty() && Character.isDigit(value.charAt(0)) && !value.equals(last.put(file, value))) {
            changes.add("at " + millis + "ms " + file + " " + value);
            characters += changes.getLast().length();
        }
    }
}
