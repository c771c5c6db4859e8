package io.fauxbric.sysfs;

import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;

/** Writes a snapshot of a tree to any file system. */
public final class TreeWriter {
    private TreeWriter() {}

    /**
     * Writes the tree's children into {@code dir}, which is made if need be. A plain file system has neither files that
     * fail on read nor, without root, devices: both become empty files.
     *
     * @throws InputException if {@code dir} already has one of those children; nothing is written then
     */
    public static void write(Entry.Directory tree, Path dir) throws IOException {
        refuseExisting(tree, dir);
        writeChildren(tree, Files.createDirectories(dir));
    }

    static void refuseExisting(Entry.Directory tree, Path dir) {
        for (String name : tree.children().get().keySet()) {
            if (Files.exists(dir.resolve(name), LinkOption.NOFOLLOW_LINKS)) {
                throw new InputException(dir.resolve(name) + " already exists; remove it or choose another directory");
            }
        }
    }

    private static void writeChildren(Entry.Directory directory, Path dir) throws IOException {
        for (Map.Entry<String, Entry> child : directory.children().get().entrySet()) {
            writeEntry(child.getValue(), dir.resolve(child.getKey()));
        }
    }

    static void writeEntry(Entry entry, Path path) throws IOException {
        switch (entry) {
            case Entry.Directory inner -> writeChildren(inner, Files.createDirectory(path));
            case Entry.File file -> Files.write(path, contentOrNothing(file), StandardOpenOption.CREATE_NEW);
            case Entry.Link link ->
                Files.createSymbolicLink(path, path.getFileSystem().getPath(link.target()));
            case Entry.CharDevice _ -> Files.createFile(path);
        }
    }

    static byte[] contentOrNothing(Entry.File file) {
        try {
            return file.content().get();
        } catch (ErrnoException e) {
            return new byte[0];
        }
    }
}
