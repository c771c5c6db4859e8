package io.fauxbric.bridge.paths;

import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.sysfs.Entry;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Follows one path as the kernel would, with the node's tree mounted over the host's. */
final class Walk {
    private static final int MAX_LINKS = 40;
    private static final int MAX_NAME_BYTES = 255;
    private static final Set<String> MOUNTS = Set.of("/sys", "/dev/infiniband", "/run/udev");
    private static final Set<String> ABOVE_MOUNTS = Set.of("/dev", "/run", "/proc");
    private static final Entry.Directory EMPTY = new Entry.Directory(Collections::emptySortedMap);

    /** Tools that look at real processes need these to be true, so a capture's copies are passed over. */
    private static final Set<String> TRUE_OF_HOST =
            Set.of("/proc/mounts", "/proc/stat", "/proc/uptime", "/proc/loadavg");

    private static final Pattern PROCESS = Pattern.compile("(self|thread-self|\\d{1,9})(?:/task/(\\d{1,9}))?/(.+)");

    /** @param shared whether it is the host's directory, in which the node has only some names */
    private record Step(String path, Entry entry, boolean shared) {}

    /** The part of a process's folder that is the node's. */
    @FunctionalInterface
    interface Processes {
        Optional<Place.Found> find(String process, @Nullable String task, String name);
    }

    private final Node node;
    private final Processes processes;
    private final Deque<Step> steps = new ArrayDeque<>();
    private final Deque<String> names = new ArrayDeque<>();

    Walk(Node node, Entry.Directory root, Processes processes) {
        this.node = node;
        this.processes = processes;
        steps.add(new Step("", root, true));
    }

    Place to(String path, boolean followLast) {
        push(path);
        for (int links = 0; !names.isEmpty(); ) {
            String name = names.removeFirst();
            Step at = steps.getLast();
            if (!(at.entry instanceof Entry.Directory directory)) {
                throw Errno.ENOTDIR.because(at.path);
            }
            if (name.equals("..") && steps.size() > 1) {
                steps.removeLast();
            }
            if (name.isEmpty() || name.equals(".") || name.equals("..")) {
                continue;
            }
            if (name.length() > MAX_NAME_BYTES) {
                throw Errno.ENAMETOOLONG.because(at.path);
            }
            String next = at.path + "/" + name;
            Entry entry = directory.children().get().get(name);
            if (at.shared && (ABOVE_MOUNTS.contains(next) || (entry == null && isLeftAgain(next)))) {
                steps.add(new Step(next, entry instanceof Entry.Directory ? entry : EMPTY, true));
            } else if (at.shared && !isNodes(next, entry)) {
                names.addFirst(name);
                return leave(at.path, String.join("/", names));
            } else if (entry == null) {
                if (names.stream().allMatch(String::isEmpty)) {
                    return new Place.Vacant();
                }
                throw Errno.ENOENT.because(next);
            } else if (entry instanceof Entry.Link link && (followLast || !names.isEmpty())) {
                if (++links > MAX_LINKS) {
                    throw Errno.ELOOP.because(next);
                }
                push(link.target());
            } else {
                boolean shared =
                        next.startsWith("/proc/") && entry instanceof Entry.Directory && new File(next).isDirectory();
                steps.add(new Step(next, entry, shared));
            }
        }
        Step end = steps.getLast();
        return end.shared
                ? new Place.OnHost(end.path.isEmpty() ? "/" : end.path)
                : new Place.Found(end.path, end.entry);
    }

    private void push(String path) {
        List.of(path.split("/", -1)).reversed().forEach(names::addFirst);
        while (path.startsWith("/") && steps.size() > 1) {
            steps.removeLast();
        }
    }

    /** Whether this is a directory in the host's {@code /proc} that the path comes back out of. */
    private boolean isLeftAgain(String path) {
        return names.contains("..")
                && path.startsWith("/proc/")
                && new File(path).isDirectory()
                && (path.equals("/proc/self") || !Files.isSymbolicLink(Path.of(path)));
    }

    private boolean isNodes(String path, @Nullable Entry entry) {
        if (!path.startsWith("/proc/")) {
            return MOUNTS.contains(path);
        }
        if (PROCESS.matcher(path.substring("/proc/".length()) + "/.").matches()) {
            return false;
        }
        return node.overrides().containsKey(path) || (entry != null && !TRUE_OF_HOST.contains(path));
    }

    private Place leave(String directory, String rest) {
        Place host = new Place.OnHost(directory + "/" + rest);
        Matcher process = PROCESS.matcher(rest);
        if (!directory.equals("/proc") || !process.matches()) {
            return host;
        }
        String name = process.group(3);
        if (name.startsWith("net/")) {
            names.clear();
            return to(name, true) instanceof Place.Found found ? found : host;
        }
        return processes
                .find(process.group(1), process.group(2), name)
                .map(Place.class::cast)
                .orElse(host);
    }
}
