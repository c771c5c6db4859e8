package io.fauxbric.bridge;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.core.base.Errno;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/** A run's private temporary folder, which holds the shim. One that a killed server left is removed by the next run. */
final class RunFolder implements AutoCloseable {
    private static final String PREFIX = "fauxbric-run-";
    private static final String SHIM = "libfauxbric.so";
    private static final int LOCK_WITHOUT_WAITING = 2 | 4;

    private final Path path;
    private final int lock;

    RunFolder() throws IOException {
        Path parent = parent();
        Path made;
        int held;
        do {
            made = Files.createDirectory(
                    parent.resolve(PREFIX
                            + Long.toHexString(new SplittableRandom().nextLong()
                                    ^ ProcessHandle.current().pid())),
                    PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
            held = lock(made);
        } while (held < 0);
        path = made;
        lock = held;
        try (InputStream in = Objects.requireNonNull(RunFolder.class.getResourceAsStream(SHIM), SHIM)) {
            Files.copy(in, shim());
        }
        removeAbandoned(parent);
    }

    /** Until it is locked, a folder looks abandoned. Returns -1 if another run has taken it for that. */
    private static int lock(Path folder) throws IOException {
        int fd = Linux.open(folder.toString(), Linux.O_RDONLY);
        long result = fd < 0 ? fd : Linux.call(Syscall.FLOCK, fd, LOCK_WITHOUT_WAITING);
        if (result == 0 && Files.exists(folder)) {
            return fd;
        }
        if (fd >= 0) {
            Linux.close(fd);
        }
        if (result == 0 || result == -Errno.ENOENT.number() || result == -Errno.EAGAIN.number()) {
            return -1;
        }
        throw new IOException(folder + " cannot be locked: " + Linux.error(result));
    }

    /** {@code LD_PRELOAD} splits at spaces and colons, and has no way to quote them. */
    private static Path parent() throws IOException {
        Path wanted = Path.of(System.getenv().getOrDefault("TMPDIR", "/tmp"));
        boolean usable = wanted.isAbsolute()
                && Files.isDirectory(wanted)
                && wanted.toRealPath().toString().chars().noneMatch(c -> c == ' ' || c == ':');
        return (usable ? wanted : Path.of("/tmp")).toRealPath();
    }

    Path path() {
        return path;
    }

    Path shim() {
        return path.resolve(SHIM);
    }

    /** The program that {@code bypass.c} noted, if any. */
    Optional<Path> bypassingProgram() throws IOException {
        Path link = path.resolve("bypassing-program");
        return Files.isSymbolicLink(link) ? Optional.of(Files.readSymbolicLink(link)) : Optional.empty();
    }

    private void removeAbandoned(Path parent) throws IOException {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(parent, PREFIX + "*")) {
            for (Path folder : folders) {
                int other = Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)
                        ? Linux.open(folder.toString(), Linux.O_RDONLY)
                        : -1;
                if (other >= 0) {
                    try {
                        if (Files.getOwner(folder).equals(Files.getOwner(path))
                                && Linux.call(Syscall.FLOCK, other, LOCK_WITHOUT_WAITING) == 0) {
                            delete(folder);
                        }
                    } catch (NoSuchFileException _) {
                        // Another run removed it first.
                    } finally {
                        Linux.close(other);
                    }
                }
            }
        }
    }

    private static void delete(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path each : paths.toList().reversed()) {
                Files.delete(each);
            }
        }
    }

    @Override
    public void close() throws IOException {
        try {
            delete(path);
        } finally {
            Linux.close(lock);
        }
    }
}
