package io.fauxbric.sysfs;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.FileSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Collections;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;

/** Reads a directory that holds a copy of a machine's {@code sys} and {@code proc}. */
public final class TreeCapture {
    public static final int MAX_ENTRIES = 500_000;
    public static final int MAX_BYTES = 256 << 20;

    private TreeCapture() {}

    /**
     * Everything under {@code dir}, by its path from there: {@code /sys/class}. Links are kept and never followed. Devices,
     * sockets and pipes are left out, and a file that cannot be read becomes one that fails.
     *
     * @throws InputException past {@link #MAX_ENTRIES} entries or {@link #MAX_BYTES} bytes
     */
    public static Map<String, FileSpec> read(Path dir) throws IOException {
        Reader reader = new Reader(dir.toRealPath());
        Files.walkFileTree(reader.root, reader);
        return Collections.unmodifiableMap(reader.tree);
    }

    private static final class Reader extends SimpleFileVisitor<Path> {
        private final Path root;
        private final Map<String, FileSpec> tree = new TreeMap<>();
        private int bytesLeft = MAX_BYTES;

        Reader(Path root) {
            this.root = root;
        }

        @Override
        public FileVisitResult preVisitDirectory(Path dir, BasicFileAttributes attributes) {
            if (!dir.equals(root)) {
                add(dir, new FileSpec.Directory());
            }
            return FileVisitResult.CONTINUE;
        }

        @Override
        public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) throws IOException {
            if (attributes.isSymbolicLink()) {
                add(file, new FileSpec.Link(Files.readSymbolicLink(file).toString()));
            } else if (attributes.isRegularFile()) {
                add(file, content(file));
            }
            return FileVisitResult.CONTINUE;
        }

        private FileSpec content(Path file) {
            try (InputStream in = Files.newInputStream(file)) {
                byte[] bytes = in.readNBytes(bytesLeft + 1);
                bytesLeft -= bytes.length;
                if (bytesLeft < 0) {
                    throw new InputException(root + " holds more than the limit of " + (MAX_BYTES >> 20) + " MiB");
                }
                return FileSpec.Content.of(bytes);
            } catch (IOException e) {
                return new FileSpec.Failing(e instanceof AccessDeniedException ? Errno.EACCES : Errno.EIO);
            }
        }

        private void add(Path path, FileSpec file) {
            if (tree.size() == MAX_ENTRIES) {
                throw new InputException(root + " holds more than the limit of " + MAX_ENTRIES + " files");
            }
            StringJoiner absolute = new StringJoiner("/", "/", "");
            root.relativize(path).forEach(name -> absolute.add(name.toString()));
            tree.put(absolute.toString(), file);
        }
    }
}
