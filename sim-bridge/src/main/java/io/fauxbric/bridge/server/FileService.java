package io.fauxbric.bridge.server;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Reactor;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.core.ClusterLock;
import io.fauxbric.core.base.Errno;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The clients' open files, and the calls on them in {@code files.c}. Guarded by the cluster's lock. */
public final class FileService {
    private static final int OP_OPEN = 1;
    private static final int OP_CLOSED = 2;
    private static final int OP_READ = 3;
    private static final int OP_WRITE = 4;
    private static final int OP_IOCTL = 5;
    private static final int OP_MEMORY = 6;
    private static final int OP_DEVICE = 7;

    /** The shim knows its descriptors by this mode after exec. */
    private static final int PIPE_MODE = 01601;

    private static final int STAT_BYTES = 144;
    private static final int STAT_INODE = 8;

    private record Entry(OpenFile file, Readiness readiness, Reactor.Watch watch, int major, int minor) {}

    private final ClusterLock lock;
    private final Reactor reactor;
    private final List<Driver> drivers = new ArrayList<>();
    private final Map<Long, Entry> entries = new HashMap<>();

    FileService(ClusterLock lock, Reactor reactor) {
        this.lock = lock;
        this.reactor = reactor;
    }

    void serve(Server server) {
        server.on(OP_OPEN, this::openDevice);
        server.on(OP_CLOSED, call -> {
            releaseIfAbandoned(call.argument(0));
            return 0;
        });
        server.on(OP_READ, call -> get(call.argument(0)).read(call, call.argument(1)));
        server.on(OP_WRITE, call -> get(call.argument(0)).write(call));
        server.on(OP_IOCTL, call -> get(call.argument(0)).ioctl(call, (int) call.argument(1), call.argument(2)));
        server.on(
                OP_MEMORY,
                call -> call.offer(
                        Linux.duplicate(get(call.argument(0)).memory().fd())));
        server.on(OP_DEVICE, call -> {
            Entry entry = entry(call.argument(0));
            call.replyArgument(0, entry.major);
            call.replyArgument(1, entry.minor);
            return 0;
        });
    }

    public void addDriver(Driver driver) {
        drivers.add(driver);
    }

    /** The file that the shim's {@code file_id} names. */
    public OpenFile get(long id) {
        return entry(id).file;
    }

    /** The file behind a descriptor number that stands inside a command. */
    public OpenFile get(ClientProcess process, int fd) {
        try {
            return get((Long) Files.getAttribute(Path.of("/proc/" + process.pid() + "/fd/" + fd), "unix:ino"));
        } catch (IOException e) {
            throw Errno.EBADF.because("descriptor " + fd + " is not open");
        }
    }

    private Entry entry(long id) {
        Entry entry = entries.get(id);
        if (entry == null) {
            throw Errno.EBADF.because("no such open file");
        }
        return entry;
    }

    private long openDevice(Call call) {
        int major = (int) call.argument(0);
        int minor = (int) call.argument(1);
        for (Driver driver : drivers) {
            Optional<Function<Readiness, OpenFile>> file = driver.find(call, major, minor);
            if (file.isPresent()) {
                return install(call, (int) call.argument(2), file.get(), major, minor);
            }
        }
        throw Errno.ENXIO.because("no driver for device " + major + ":" + minor);
    }

    int install(Call call, int flags, Function<Readiness, OpenFile> file) {
        return install(call, flags, file, 0, 0);
    }

    private int install(Call call, int flags, Function<Readiness, OpenFile> file, int major, int minor) {
        int readEnd;
        int writeEnd;
        long id;
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment buffer = arena.allocate(STAT_BYTES, Long.BYTES);
            Linux.require(Syscall.PIPE2, buffer.address(), Linux.O_CLOEXEC | Linux.O_NONBLOCK);
            readEnd = buffer.getAtIndex(JAVA_INT, 0);
            writeEnd = buffer.getAtIndex(JAVA_INT, 1);
            Linux.require(Syscall.FCHMOD, readEnd, PIPE_MODE);
            Linux.require(Syscall.FCNTL, readEnd, Linux.F_SETFL, flags & Linux.O_NONBLOCK);
            Linux.require(Syscall.FSTAT, readEnd, buffer.address());
            id = buffer.get(JAVA_LONG, STAT_INODE);
        }
        Readiness readiness = new Readiness(writeEnd);
        OpenFile opened;
        try {
            opened = file.apply(readiness);
        } catch (RuntimeException e) {
            Linux.close(readEnd);
            readiness.close();
            throw e;
        }
        entries.put(
                id,
                new Entry(
                        opened,
                        readiness,
                        reactor.watch(writeEnd, Reactor.HANG_UP, () -> lock.run(() -> release(id))),
                        major,
                        minor));
        return call.installDescriptor(readEnd, id, (flags & Linux.O_CLOEXEC) != 0);
    }

    /** The reactor would notice too, but a program expects what it has closed to be free at once. */
    private void releaseIfAbandoned(long id) {
        Entry entry = entries.get(id);
        if (entry != null && entry.readiness.isAbandoned()) {
            release(id);
        }
    }

    private void release(long id) {
        lock.awaitCopies();
        Entry entry = entries.remove(id);
        if (entry != null) {
            entry.watch.cancel();
            entry.readiness.close();
            entry.file.release();
        }
    }

    void releaseAll() {
        List.copyOf(entries.keySet()).forEach(this::release);
    }
}
