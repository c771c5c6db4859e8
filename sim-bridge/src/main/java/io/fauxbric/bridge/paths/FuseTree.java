package io.fauxbric.bridge.paths;

import io.fauxbric.bridge.abi.Fuse;
import io.fauxbric.bridge.abi.Stat;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.sysfs.Entry;
import io.fauxbric.sysfs.TreePaths;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Answers FUSE requests from the {@code /sys} of the caller's node. The kernel is allowed to cache nothing, so one mount
 * serves every node, and each read shows the model as it is. Needs the cluster's lock.
 */
final class FuseTree {
    private static final int NAME_MAX = 255;
    private static final int TYPE_SHIFT = 12;
    private static final MemorySegment NOTHING = Struct.zeroed(0);

    /** An open file or directory. As in sysfs, a read at offset 0 makes its content, and later reads go on in that. */
    private static final class Opened {
        private final Node node;
        private final String path;
        private byte @Nullable [] content;

        Opened(Node node, String path) {
            this.node = node;
            this.path = path;
        }
    }

    private final Trees trees = new Trees();
    private final Inodes inodes = new Inodes();
    private final Map<Long, Opened> opened = new HashMap<>();
    private long lastHandle;

    FuseTree() {
        // The root of a mount is inode 1.
        inodes.number("/sys");
    }

    /** The reply's body, or the request's error as an {@link ErrnoException}. */
    MemorySegment answer(int opcode, long inode, MemorySegment body, Node node) {
        return switch (opcode) {
            case Fuse.INIT -> init();
            case Fuse.STATFS -> statfs();
            case Fuse.LOOKUP ->
                lookup(find(node, inodes.path(inode) + "/" + body.getString(0, StandardCharsets.ISO_8859_1)));
            case Fuse.GETATTR -> attributes(find(node, inodes.path(inode)));
            case Fuse.READLINK -> readLink(find(node, inodes.path(inode)));
            case Fuse.OPEN, Fuse.OPENDIR -> open(node, find(node, inodes.path(inode)));
            case Fuse.READ, Fuse.READDIR -> read(body);
            case Fuse.RELEASE, Fuse.RELEASEDIR -> {
                opened.remove(Fuse.ReadIn.FH.get(body));
                yield NOTHING;
            }
            default -> throw Errno.ENOSYS.because("the kernel's default serves");
        };
    }

    private Place.Found find(Node node, String path) {
        return new Place.Found(
                path, TreePaths.resolve(trees.of(node), path, false).entry());
    }

    private static MemorySegment init() {
        MemorySegment out = Struct.zeroed(Fuse.InitOut.BYTES);
        Fuse.InitOut.MAJOR.set(out, Fuse.MAJOR);
        Fuse.InitOut.MINOR.set(out, Fuse.MINOR);
        return out;
    }

    private static MemorySegment statfs() {
        MemorySegment out = Struct.zeroed(Fuse.StatfsOut.BYTES);
        Fuse.StatfsOut.BSIZE.set(out, Linux.PAGE_BYTES);
        Fuse.StatfsOut.NAMELEN.set(out, NAME_MAX);
        return out;
    }

    private MemorySegment lookup(Place.Found found) {
        MemorySegment out = Struct.zeroed(Fuse.EntryOut.BYTES);
        Fuse.EntryOut.NODEID.set(out, inodes.number(found.path()));
        describe(found, Fuse.EntryOut.ATTR.of(out));
        return out;
    }

    private MemorySegment attributes(Place.Found found) {
        MemorySegment out = Struct.zeroed(Fuse.AttrOut.BYTES);
        describe(found, Fuse.AttrOut.ATTR.of(out));
        return out;
    }

    private void describe(Place.Found found, MemorySegment attr) {
        MemorySegment status = inodes.status(found);
        Fuse.Attr.INO.set(attr, Stat.INO.get(status));
        Fuse.Attr.SIZE.set(attr, Stat.SIZE.get(status));
        Fuse.Attr.MODE.set(attr, Stat.MODE.get(status));
        Fuse.Attr.NLINK.set(attr, (int) Stat.NLINK.get(status));
        List.of(Fuse.Attr.ATIME, Fuse.Attr.MTIME, Fuse.Attr.CTIME)
                .forEach(time -> time.set(attr, Stat.MTIME.get(status)));
    }

    private static MemorySegment readLink(Place.Found found) {
        if (!(found.entry() instanceof Entry.Link link)) {
            throw Errno.EINVAL.because(found.path() + " is not a link");
        }
        return MemorySegment.ofArray(link.target().getBytes(StandardCharsets.ISO_8859_1));
    }

    private MemorySegment open(Node node, Place.Found found) {
        PathService.checkOpen(found.entry(), Linux.O_RDONLY);
        opened.put(++lastHandle, new Opened(node, found.path()));
        MemorySegment out = Struct.zeroed(Fuse.OpenOut.BYTES);
        Fuse.OpenOut.FH.set(out, lastHandle);
        Fuse.OpenOut.OPEN_FLAGS.set(out, Fuse.FOPEN_DIRECT_IO);
        return out;
    }

    /** A listing may be cut within an entry: the kernel asks for that one again. */
    private MemorySegment read(MemorySegment in) {
        Opened file = Objects.requireNonNull(opened.get(Fuse.ReadIn.FH.get(in)));
        long offset = Fuse.ReadIn.OFFSET.get(in);
        if (offset == 0 || file.content == null) {
            file.content = content(file);
        }
        MemorySegment rest = MemorySegment.ofArray(file.content).asSlice(Math.clamp(offset, 0, file.content.length));
        return rest.asSlice(0, Math.min(rest.byteSize(), Fuse.ReadIn.SIZE.get(in)));
    }

    private byte[] content(Opened file) {
        return switch (TreePaths.find(trees.of(file.node), file.path)
                .map(TreePaths.Resolved::entry)
                .orElse(null)) {
            case Entry.File regular -> regular.content().get();
            case Entry.Directory directory -> listing(file.path, directory);
            case null, default -> throw Errno.ENODEV.because(file.path + " has gone");
        };
    }

    private byte[] listing(String path, Entry.Directory directory) {
        ByteArrayOutputStream listing = new ByteArrayOutputStream();
        addEntry(listing, ".", path, directory);
        addEntry(listing, "..", path.substring(0, path.lastIndexOf('/')), directory);
        directory.children().get().forEach((name, child) -> addEntry(listing, name, path + "/" + name, child));
        return listing.toByteArray();
    }

    private void addEntry(ByteArrayOutputStream listing, String name, String path, Entry entry) {
        byte[] text = name.getBytes(StandardCharsets.ISO_8859_1);
        byte[] bytes = new byte[Fuse.Dirent.BYTES + Math.ceilDiv(text.length, Long.BYTES) * Long.BYTES];
        System.arraycopy(text, 0, bytes, Fuse.Dirent.BYTES, text.length);
        MemorySegment dirent = MemorySegment.ofArray(bytes);
        Fuse.Dirent.INO.set(dirent, inodes.number(path));
        Fuse.Dirent.OFF.set(dirent, (long) listing.size() + bytes.length);
        Fuse.Dirent.NAMELEN.set(dirent, text.length);
        Fuse.Dirent.TYPE.set(dirent, Inodes.type(entry) >> TYPE_SHIFT);
        listing.writeBytes(bytes);
    }
}
