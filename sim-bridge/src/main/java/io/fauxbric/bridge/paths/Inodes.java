package io.fauxbric.bridge.paths;

import io.fauxbric.bridge.abi.Stat;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.sysfs.Entry;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Numbers the paths that programs have met, and describes their entries as {@code stat} does. */
final class Inodes {
    /** The type that {@code statfs} gives, from {@code linux/magic.h}, and a device number of its own. */
    private enum FileSystem {
        SYS(0x62656572),
        PROC(0x9fa0),
        DEV(0x01021994),
        RUN(0x01021994);

        /** Above the numbers that a host gives to its own file systems without a disk. */
        private static final int FIRST_MINOR = 0xfff00;

        private final long magic;

        FileSystem(long magic) {
            this.magic = magic;
        }

        static FileSystem of(String path) {
            return path.startsWith("/sys")
                    ? SYS
                    : path.startsWith("/proc") ? PROC : path.startsWith("/dev") ? DEV : RUN;
        }
    }

    private final long mountedSeconds = System.currentTimeMillis() / 1000;
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> paths = new ArrayList<>();

    int number(String path) {
        return numbers.computeIfAbsent(path, added -> {
            paths.add(added);
            return paths.size();
        });
    }

    String path(long number) {
        if (number < 1 || number > paths.size()) {
            throw Errno.EBADF.because("no such file of the node's");
        }
        return paths.get((int) number - 1);
    }

    static int type(Entry entry) {
        return mode(entry) & ~07777;
    }

    static int mode(Entry entry) {
        return switch (entry) {
            case Entry.Directory _ -> Stat.S_IFDIR | 0755;
            case Entry.File file -> Stat.S_IFREG | file.mode();
            case Entry.Link _ -> Stat.S_IFLNK | 0777;
            case Entry.CharDevice device -> Stat.S_IFCHR | device.mode();
        };
    }

    static long device(Entry entry) {
        return entry instanceof Entry.CharDevice device ? Stat.device(device.major(), device.minor()) : 0;
    }

    /** {@code struct status} in {@code path_status.c}. */
    @SuppressWarnings("EnumOrdinal")
    MemorySegment status(Place.Found found) {
        FileSystem system = FileSystem.of(found.path());
        MemorySegment status = Struct.zeroed(Stat.BYTES + Long.BYTES);
        Stat.DEV.set(status, Stat.device(0, FileSystem.FIRST_MINOR + system.ordinal()));
        Stat.INO.set(status, number(found.path()));
        // For a directory, 1 means that its subdirectories are not counted, which spares working them out.
        Stat.NLINK.set(status, 1);
        Stat.MODE.set(status, mode(found.entry()));
        Stat.RDEV.set(status, device(found.entry()));
        Stat.SIZE.set(status, found.entry() instanceof Entry.File file ? size(system, found.path(), file) : 0);
        Stat.BLKSIZE.set(status, Linux.PAGE_BYTES);
        List.of(Stat.ATIME, Stat.MTIME, Stat.CTIME).forEach(time -> time.set(status, mountedSeconds));
        new Struct.U64(Stat.BYTES).set(status, system.magic);
        return status;
    }

    /** A text attribute claims a page, and a file in {@code /proc} nothing, whatever they hold. */
    private static long size(FileSystem system, String path, Entry.File file) {
        if (system == FileSystem.PROC) {
            return 0;
        }
        try {
            return system == FileSystem.SYS && !path.endsWith("/config")
                    ? Linux.PAGE_BYTES
                    : file.content().get().length;
        } catch (ErrnoException e) {
            return Linux.PAGE_BYTES;
        }
    }
}
