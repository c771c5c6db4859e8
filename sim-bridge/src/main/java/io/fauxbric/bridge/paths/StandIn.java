package io.fauxbric.bridge.paths;

import io.fauxbric.bridge.abi.Stat;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Syscall;
import java.lang.foreign.Arena;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A real directory with the same names as one of a node's, so that the host's kernel can list it, hold it open and make
 * it a working directory. It is filled only when a program opens it. Nothing in it has content.
 */
final class StandIn {
    private static final int AT_REMOVEDIR = 0x200;

    private final String path;
    private final Map<String, Integer> types = new HashMap<>();
    private final Map<String, StandIn> directories = new HashMap<>();

    private StandIn(String path) {
        this.path = path;
    }

    static StandIn create(Path folder) {
        String path = new String(folder.toString().getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1);
        call(Syscall.MKDIRAT, path, 0700);
        return new StandIn(path);
    }

    /** Makes the directory at a path below this one hold just these names, of these types, and returns its real path. */
    synchronized String fill(String below, Map<String, Integer> wanted) {
        StandIn directory = this;
        for (String name : below.split("/", -1)) {
            directory.put(name, Stat.S_IFDIR);
            directory = Objects.requireNonNull(directory.directories.get(name));
        }
        if (!directory.types.equals(wanted)) {
            List.copyOf(directory.types.keySet()).stream()
                    .filter(name -> !wanted.containsKey(name))
                    .forEach(directory::remove);
            wanted.forEach(directory::put);
        }
        return directory.path;
    }

    private void put(String name, int type) {
        if (Objects.equals(types.get(name), type)) {
            return;
        }
        remove(name);
        String child = path + "/" + name;
        switch (type) {
            case Stat.S_IFDIR -> {
                call(Syscall.MKDIRAT, child, 0700);
                directories.put(name, new StandIn(child));
            }
            // The link leads nowhere, so a call that goes round the shim cannot follow it to the host's files.
            case Stat.S_IFLNK -> {
                try (Arena arena = Arena.ofConfined()) {
                    Linux.require(Syscall.SYMLINKAT, text(arena, name), Linux.AT_FDCWD, text(arena, child));
                }
            }
            default -> call(Syscall.MKNODAT, child, type == Stat.S_IFCHR ? Stat.S_IFIFO : type);
        }
        types.put(name, type);
    }

    private void remove(String name) {
        StandIn directory = directories.remove(name);
        if (directory != null) {
            List.copyOf(directory.types.keySet()).forEach(directory::remove);
        }
        if (types.remove(name) != null) {
            call(Syscall.UNLINKAT, path + "/" + name, directory == null ? 0 : AT_REMOVEDIR);
        }
    }

    private static void call(Syscall call, String path, int argument) {
        try (Arena arena = Arena.ofConfined()) {
            Linux.require(call, Linux.AT_FDCWD, text(arena, path), argument);
        }
    }

    private static long text(Arena arena, String bytes) {
        return arena.allocateFrom(bytes, StandardCharsets.ISO_8859_1).address();
    }
}
