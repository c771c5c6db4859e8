package io.fauxbric.sysfs;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.FileSpec;
import java.util.Map;
import java.util.TreeMap;

/** Turns a capture's flat map into directories. */
final class CaptureLayer {
    /** Deeper than any kernel's tree. */
    static final int MAX_DEPTH = 64;

    private CaptureLayer() {}

    static Folder of(Map<String, FileSpec> captured) {
        Folder root = new Folder();
        // In order, so that a directory or a link is there before what lies in it.
        new TreeMap<>(captured).forEach((path, file) -> {
            if (!path.equals("/")) {
                check(path);
                int slash = path.lastIndexOf('/');
                (slash == 0 ? root : root.dir(path.substring(1, slash))).put(path.substring(slash + 1), file);
            }
        });
        return root;
    }

    /** A name such as {@code ..} would lead out of the directory that the tree is written to. */
    private static void check(String path) {
        String closed = path + "/";
        if (!path.startsWith("/")
                || closed.contains("//")
                || closed.contains("/./")
                || closed.contains("/../")
                || path.contains("\0")) {
            throw new InputException("the captured path '" + path + "' must be absolute, without '.' or '..'");
        }
        if (path.chars().filter(c -> c == '/').count() > MAX_DEPTH) {
            throw new InputException("a capture's directories nest at most " + MAX_DEPTH + " deep");
        }
    }
}
