package io.fauxbric.bridge.paths;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.sysfs.Entry;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Answers the calls of {@code paths.c} from the caller's node's tree. Every file belongs to root, and every caller has
 * the rights of another user.
 */
public final class PathService implements Service {
    private static final int OP_STATUS = 32;
    private static final int OP_OPEN = 33;
    private static final int OP_READ_LINK = 34;
    private static final int OP_RESOLVE = 35;
    private static final int OP_ACCESS = 36;
    private static final int OP_CHANGE = 37;
    private static final int OP_DEVICE_STATUS = 38;

    private static final int FOLLOW = 0;
    private static final int DETAIL = 1;
    private static final int INODE = 2;
    private static final int THREAD = 3;

    private static final int ENTRY_MODE = 0;
    private static final int ENTRY_INODE = 1;
    private static final int ENTRY_DEVICE = 2;
    private static final int ENTRY_READ_ERROR = 3;
    private static final int ENTRY_TICKET = 4;
    private static final int ANSWER_HOST = 1;
    private static final int LONGEST_REPLY = 4096;

    private static final int CHANGE_CREATES = 0;
    private static final int CHANGE_SETS_METADATA = 3;

    private static final int O_WRONLY = 1;
    private static final int O_ACCMODE = 3;
    private static final int O_CREAT = 0x40;
    private static final int O_EXCL = 0x80;
    private static final int O_DIRECTORY = 0x10000;
    private static final int O_PATH = 0x200000;
    private static final int R_OK = 4;
    private static final int W_OK = 2;

    @FunctionalInterface
    private interface Answer {
        long to(Call call, Place.Found found);
    }

    private final ProcessFiles processFiles;
    private final StandIn standIns;
    private final Inodes inodes = new Inodes();
    private final Trees trees = new Trees();

    public PathService(Server server, Path folder, ProcessFiles processFiles) {
        this.processFiles = processFiles;
        this.standIns = StandIn.create(folder.resolve("nodes"));
        server.on(OP_STATUS, call -> answer(call, Errno.ENOENT, this::status));
        server.on(
                OP_OPEN,
                call -> answer(call, (call.argument(DETAIL) & O_CREAT) != 0 ? Errno.EACCES : Errno.ENOENT, this::open));
        server.on(OP_READ_LINK, call -> answer(call, Errno.ENOENT, PathService::readLink));
        server.on(OP_RESOLVE, call -> answer(call, Errno.ENOENT, (_, found) -> reply(call, found.path())));
        server.on(OP_ACCESS, call -> answer(call, Errno.ENOENT, PathService::access));
        server.on(
                OP_CHANGE,
                call -> answer(
                        call,
                        call.argument(DETAIL) == CHANGE_CREATES ? Errno.EACCES : Errno.ENOENT,
                        PathService::refuseChange));
        server.on(OP_DEVICE_STATUS, this::deviceStatus);
    }

    /** hwloc would otherwise ask the real processor about itself, and mix that with the node's files. */
    @Override
    public void configure(Map<String, String> environment) {
        environment.putIfAbsent("HWLOC_COMPONENTS", "-x86");
    }

    private long answer(Call call, Errno ifVacant, Answer answer) {
        long inode = call.argument(INODE);
        return switch (inode == 0 ? walk(call, call.text()) : held(call, inodes.path(inode))) {
            case Place.Found found -> answer.to(call, found);
            case Place.Vacant _ -> -ifVacant.number();
            case Place.OnHost host -> {
                reply(call, host.path());
                yield ANSWER_HOST;
            }
        };
    }

    /** What an open descriptor stands for. One whose file has gone stays open, and fails on read. */
    private Place held(Call call, String path) {
        try {
            if (walk(call, path) instanceof Place.Found found) {
                return found;
            }
        } catch (ErrnoException _) {
            // Its directory has gone too.
        }
        return new Place.Found(path, new Entry.File(0444, () -> {
            throw Errno.ENODEV.because(path + " has gone");
        }));
    }

    private Place walk(Call call, String path) {
        Node node = call.node();
        return new Walk(node, trees.of(node), (process, task, name) -> processFile(call, process, task, name))
                .to(path, call.argument(FOLLOW) != 0);
    }

    private Optional<Place.Found> processFile(Call call, String process, @Nullable String task, String name) {
        int pid = process.endsWith("self") ? call.process().pid() : Integer.parseInt(process);
        boolean ofCaller = process.equals("thread-self");
        int thread = task != null ? Integer.parseInt(task) : ofCaller ? (int) call.argument(THREAD) : pid;
        String path = "/proc/" + pid + (task != null || ofCaller ? "/task/" + thread : "") + "/" + name;
        return processFiles.find(call, thread, path).map(file -> new Place.Found(path, file));
    }

    private static long reply(Call call, String path) {
        if (path.length() >= LONGEST_REPLY) {
            return -Errno.ENAMETOOLONG.number();
        }
        call.reply(path.getBytes(StandardCharsets.ISO_8859_1));
        return 0;
    }

    private long status(Call call, Place.Found found) {
        call.reply(inodes.status(found));
        return 0;
    }

    private long deviceStatus(Call call) {
        long device = call.argument(DETAIL);
        if (walk(call, "/dev/infiniband") instanceof Place.Found(String path, Entry.Directory directory)) {
            for (Map.Entry<String, Entry> child : directory.children().get().entrySet()) {
                if (Inodes.device(child.getValue()) == device) {
                    return status(call, new Place.Found(path + "/" + child.getKey(), child.getValue()));
                }
            }
        }
        // A removed adapter's file stays open.
        Entry removed = new Entry.CharDevice(
                0666, (int) (device >> 8 & 0xfff), (int) ((device & 0xff) | (device >> 12 & ~0xff)));
        return status(call, new Place.Found("/dev/infiniband/" + device + " (deleted)", removed));
    }

    private static long readLink(Call call, Place.Found found) {
        return found.entry() instanceof Entry.Link link ? reply(call, link.target()) : -Errno.EINVAL.number();
    }

    private static long access(Call call, Place.Found found) {
        return allows(found.entry(), (int) call.argument(DETAIL)) ? 0 : -Errno.EACCES.number();
    }

    /** No attribute can be written, whatever its mode. */
    private static boolean allows(Entry entry, int wanted) {
        return (wanted & ~Inodes.mode(entry)) == 0 && !(entry instanceof Entry.File && (wanted & W_OK) != 0);
    }

    private static long refuseChange(Call call, Place.Found found) {
        return -switch ((int) call.argument(DETAIL)) {
            case CHANGE_CREATES -> Errno.EEXIST.number();
            case CHANGE_SETS_METADATA -> Errno.EPERM.number();
            default -> Errno.EACCES.number();
        };
    }

    private long open(Call call, Place.Found found) {
        int flags = (int) call.argument(DETAIL);
        Entry entry = found.entry();
        checkOpen(entry, flags);
        call.replyArgument(ENTRY_MODE, Inodes.mode(entry));
        call.replyArgument(ENTRY_INODE, inodes.number(found.path()));
        call.replyArgument(ENTRY_DEVICE, Inodes.device(entry));
        call.replyArgument(ENTRY_READ_ERROR, 0);
        call.replyArgument(ENTRY_TICKET, 0);
        if (entry instanceof Entry.Directory directory) {
            Map<String, Integer> types = new HashMap<>();
            directory.children().get().forEach((name, child) -> types.put(name, Inodes.type(child)));
            String below = call.node().name() + found.path();
            return reply(call, call.node().cluster().lock().unlocked(() -> standIns.fill(below, types)));
        }
        if (entry instanceof Entry.File file && allows(file, R_OK)) {
            replyContent(call, file);
        }
        return 0;
    }

    static void checkOpen(Entry entry, int flags) {
        if ((flags & O_DIRECTORY) != 0 && !(entry instanceof Entry.Directory)) {
            throw Errno.ENOTDIR.because("a directory was asked for");
        }
        if ((flags & O_PATH) != 0) {
            return;
        }
        int access = flags & O_ACCMODE;
        int wanted = access == Linux.O_RDONLY ? R_OK : access == O_WRONLY ? W_OK : R_OK | W_OK;
        if ((flags & (O_CREAT | O_EXCL)) == (O_CREAT | O_EXCL)) {
            throw Errno.EEXIST.because("a new file was asked for");
        } else if (entry instanceof Entry.Link) {
            throw Errno.ELOOP.because("the link is not to be followed");
        } else if (entry instanceof Entry.Directory && (wanted != R_OK || (flags & O_CREAT) != 0)) {
            throw Errno.EISDIR.because("a directory cannot be written");
        } else if (!allows(entry, wanted)) {
            throw Errno.EACCES.because("the file is root's");
        }
    }

    private static void replyContent(Call call, Entry.File file) {
        byte[] content;
        try {
            content = file.content().get();
        } catch (ErrnoException e) {
            call.replyArgument(ENTRY_READ_ERROR, e.errno().number());
            return;
        }
        if (content.length <= LONGEST_REPLY) {
            call.reply(content);
            return;
        }
        try (SharedMemory memory = new SharedMemory("fauxbric-content", content.length)) {
            MemorySegment mapping = memory.map(0, content.length);
            mapping.copyFrom(MemorySegment.ofArray(content));
            SharedMemory.unmap(mapping);
            call.replyArgument(ENTRY_TICKET, call.offer(Linux.duplicate(memory.fd())));
        }
    }
}
