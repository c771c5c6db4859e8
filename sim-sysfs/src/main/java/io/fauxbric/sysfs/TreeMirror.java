package io.fauxbric.sysfs;

import io.fauxbric.core.spec.FileSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;

/** A written tree that can be brought up to date while programs read it. */
public final class TreeMirror {
    /** Changes are made ready here, where no reader of {@code sys} looks, and moved in one step. */
    private static final String SCRATCH = ".fauxbric-next";

    private final Path dir;
    private SortedMap<String, Entry> written = new TreeMap<>();

    private TreeMirror(Path dir) {
        this.dir = dir;
    }

    /** Writes the tree as {@link TreeWriter#write} does, but {@code sys} appears only when it is whole. */
    public static TreeMirror write(Entry.Directory tree, Path dir) throws IOException {
        TreeWriter.refuseExisting(tree, dir);
        TreeMirror mirror = new TreeMirror(Files.createDirectories(dir));
        mirror.update(tree);
        return mirror;
    }

    /** Replaces what differs. A reader gets the old or the new content of each file, and never a part. */
    public void update(Entry.Directory tree) throws IOException {
        SortedMap<String, Entry> next = freeze(tree).children().get();
        update(dir, written, next);
        written = next;
    }

    private void update(Path folder, SortedMap<String, Entry> before, SortedMap<String, Entry> after)
            throws IOException {
        for (Map.Entry<String, Entry> old : before.entrySet()) {
            Entry now = after.get(old.getKey());
            if (now == null || now.getClass() != old.getValue().getClass()) {
                remove(folder.resolve(old.getKey()), old.getValue());
            }
        }
        for (Map.Entry<String, Entry> child : after.entrySet()) {
            Entry old = before.get(child.getKey());
            Path path = folder.resolve(child.getKey());
            if (old instanceof Entry.Directory was && child.getValue() instanceof Entry.Directory is) {
                update(path, was.children().get(), is.children().get());
            } else if (!child.getValue().equals(old)) {
                TreeWriter.writeEntry(child.getValue(), dir.resolve(SCRATCH));
                Files.move(
                        dir.resolve(SCRATCH),
                        path,
                        StandardCopyOption.ATOMIC_MOVE,
                        StandardCopyOption.REPLACE_EXISTING);
            }
        }
    }

    /** Deletes only what was written, so a folder into which somebody has put a file is an error. */
    private static void remove(Path path, Entry entry) throws IOException {
        if (entry instanceof Entry.Directory directory) {
            for (Map.Entry<String, Entry> child : directory.children().get().entrySet()) {
                remove(path.resolve(child.getKey()), child.getValue());
            }
        }
        Files.deleteIfExists(path);
    }

    private static Entry.Directory freeze(Entry.Directory directory) {
        SortedMap<String, Entry> children = new TreeMap<>();
        directory
                .children()
                .get()
                .forEach((name, entry) -> children.put(
                        name,
                        switch (entry) {
                            case Entry.Directory inner -> freeze(inner);
                            case Entry.File file ->
                                new Entry.File(
                                        file.mode(),
                                        new Frozen(FileSpec.Content.of(TreeWriter.contentOrNothing(file))));
                            case Entry.Link _, Entry.CharDevice _ -> entry;
                        }));
        return new Entry.Directory(() -> children);
    }

    /** Content that compares by value. */
    private record Frozen(FileSpec.Content content) implements Supplier<byte[]> {
        @Override
        public byte[] get() {
            return content.toBytes();
        }
    }
}
