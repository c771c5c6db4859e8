package io.fauxbric.core.spec;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.InputException;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** What stands at one path of a node's tree, in place of what the model would put there. */
public sealed interface FileSpec {
    /** A file. Each character is one byte (ISO 8859-1), so binary files are kept exactly. */
    record Content(String bytes) implements FileSpec {
        public static Content of(byte[] bytes) {
            return new Content(new String(bytes, StandardCharsets.ISO_8859_1));
        }

        /** An attribute's value, with the newline that sysfs ends it with. */
        public static Content line(String text) {
            return of((text + "\n").getBytes(StandardCharsets.UTF_8));
        }

        public byte[] toBytes() {
            return bytes.getBytes(StandardCharsets.ISO_8859_1);
        }
    }

    record Link(String target) implements FileSpec {}

    record Directory() implements FileSpec {}

    record Missing() implements FileSpec {}

    /** A file that opens, and fails when read. */
    record Failing(Errno errno) implements FileSpec {}

    /** Checks that a user's path is absolute, plain, and in a part of the tree that a node owns. */
    static String checkPath(String path) {
        List<String> parts = List.of(path.split("/", -1));
        boolean plain = parts.stream()
                .skip(1)
                .noneMatch(part -> part.isEmpty() || part.equals(".") || part.equals("..") || part.contains("\0"));
        if (!plain || !(path.startsWith("/sys/") || path.startsWith("/proc/") || path.startsWith("/dev/infiniband/"))) {
            throw new InputException(
                    "'" + path + "' must be a path under /sys, /proc or /dev/infiniband, without '.' or '..'");
        }
        return path;
    }
}
