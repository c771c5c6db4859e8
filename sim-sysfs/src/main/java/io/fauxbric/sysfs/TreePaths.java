package io.fauxbric.sysfs;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.Optional;

/** Walks paths through a tree as the kernel does. */
public final class TreePaths {
    /** {@code MAXSYMLINKS}. */
    private static final int MAX_LINKS = 40;

    private static final int NAME_MAX = 255;

    /** What a path leads to, and its absolute path without links, {@code .} or {@code ..}. */
    public record Resolved(String path, Entry entry) {}

    private TreePaths() {}

    /**
     * Follows every link, as {@code stat} does. The path starts at the root, with or without a leading slash.
     *
     * @throws ErrnoException with ENOENT, ENOTDIR, ELOOP or ENAMETOOLONG
     */
    public static Resolved resolve(Entry.Directory root, String path) {
        return resolve(root, path, true);
    }

    /** Like {@link #resolve(Entry.Directory, String)}, but as {@code lstat} does unless {@code followLast}. */
    public static Resolved resolve(Entry.Directory root, String path, boolean followLast) {
        Deque<Resolved> walked = new ArrayDeque<>();
        walked.push(new Resolved("", root));
        Deque<String> ahead = new ArrayDeque<>(steps(path));
        int links = 0;
        while (!ahead.isEmpty()) {
            String step = ahead.pop();
            Resolved at = walked.element();
            if (!(at.entry instanceof Entry.Directory directory)) {
                throw Errno.ENOTDIR.because(at.path + " is not a directory");
            }
            if (step.equals("..") && walked.size() > 1) {
                walked.pop();
            } else if (!step.isEmpty() && !step.equals(".") && !step.equals("..")) {
                Entry child = child(directory, at.path, step);
                if (child instanceof Entry.Link link && (followLast || !ahead.isEmpty())) {
                    if (++links > MAX_LINKS) {
                        throw Errno.ELOOP.because(path + " leads through more than " + MAX_LINKS + " links");
                    }
                    while (link.target().startsWith("/") && walked.size() > 1) {
                        walked.pop();
                    }
                    steps(link.target()).reversed().forEach(ahead::push);
                } else {
                    walked.push(new Resolved(at.path + "/" + step, child));
                }
            }
        }
        return walked.size() == 1 ? new Resolved("/", root) : walked.element();
    }

    /** What a path leads to through every link, if anything. */
    public static Optional<Resolved> find(Entry.Directory root, String path) {
        try {
            return Optional.of(resolve(root, path));
        } catch (ErrnoException e) {
            return Optional.empty();
        }
    }

    /** A file's text, or the ErrnoException that opening and reading it gives. */
    public static String read(Entry.Directory root, String path) {
        return switch (resolve(root, path).entry) {
            case Entry.File file -> new String(file.content().get(), StandardCharsets.UTF_8);
            case Entry.Directory _ -> throw Errno.EISDIR.because(path + " is a directory");
            default -> throw Errno.EINVAL.because(path + " is a device");
        };
    }

    private static Entry child(Entry.Directory directory, String path, String name) {
        if (name.length() > NAME_MAX) {
            throw Errno.ENAMETOOLONG.because("a name has at most " + NAME_MAX + " bytes");
        }
        Entry child = directory.children().get().get(name);
        if (child == null) {
            throw Errno.ENOENT.because(path + "/" + name + " does not exist");
        }
        return child;
    }

    /** A trailing slash leaves an empty step, which asks for a directory. */
    private static List<String> steps(String path) {
        return Arrays.asList(path.split("/", -1));
    }
}
