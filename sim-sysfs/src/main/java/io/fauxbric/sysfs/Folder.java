package io.fauxbric.sysfs;

import io.fauxbric.core.spec.FileSpec;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A directory while its tree is put together. The capture is laid down first, so {@link #text} and {@link #link} yield
 * to what is there, and {@link #live} and {@link #put} replace it.
 */
final class Folder implements Supplier<SortedMap<String, Entry>> {
    static final int READ_ONLY = 0444;
    static final int OWNER_WRITES = 0644;

    private final SortedMap<String, Entry> children = new TreeMap<>();
    private final List<Consumer<Folder>> pending = new ArrayList<>(0);
    private @Nullable Folder parent;
    private String name = "";

    @Override
    public SortedMap<String, Entry> get() {
        return Collections.unmodifiableSortedMap(children());
    }

    private SortedMap<String, Entry> children() {
        if (!pending.isEmpty()) {
            List<Consumer<Folder>> due = List.copyOf(pending);
            pending.clear();
            due.forEach(fill -> fill.accept(this));
        }
        return children;
    }

    Entry.Directory entry() {
        return new Entry.Directory(this);
    }

    Folder root() {
        return parent == null ? this : parent.root();
    }

    /** The absolute path; empty for the root. */
    String path() {
        return parent == null ? "" : parent.path() + "/" + name;
    }

    String name() {
        return name;
    }

    boolean has(String child) {
        return children().containsKey(child);
    }

    /** The directory that a relative path leads to, through links. */
    Optional<Folder> find(String relative) {
        return TreePaths.find(root().entry(), path() + "/" + relative).flatMap(found -> of(found.entry()));
    }

    static Optional<Folder> of(@Nullable Entry entry) {
        return entry instanceof Entry.Directory directory && directory.children() instanceof Folder folder
                ? Optional.of(folder)
                : Optional.empty();
    }

    /** The directory at a relative path, through links. What is not a directory on the way is made one. */
    Folder dir(String relative) {
        Folder at = this;
        for (String step : relative.split("/", -1)) {
            at = at.child(step);
        }
        return at;
    }

    private Folder child(String child) {
        Entry there = children().get(child);
        Optional<Folder> found = there instanceof Entry.Link ? find(child) : of(there);
        return found.isPresent() ? found.get() : adopt(child, new Folder());
    }

    /** Moves a directory here, from wherever it is. */
    Folder adopt(String child, Folder folder) {
        folder.detach();
        folder.parent = this;
        folder.name = child;
        put(child, folder.entry());
        return folder;
    }

    void detach() {
        if (parent != null) {
            parent.remove(name);
        }
    }

    /** Fills this directory when it is first looked into. */
    Folder later(Consumer<Folder> fill) {
        pending.add(fill);
        return this;
    }

    Folder put(String child, Entry entry) {
        children().put(child, entry);
        return this;
    }

    /** Sets one child to what a capture or an override says. */
    void put(String child, FileSpec file) {
        switch (file) {
            case FileSpec.Content content -> put(child, new Entry.File(modeOf(child), content::toBytes));
            case FileSpec.Link link -> put(child, new Entry.Link(link.target()));
            case FileSpec.Directory _ -> child(child);
            case FileSpec.Missing _ -> remove(child);
            case FileSpec.Failing failing ->
                put(child, new Entry.File(modeOf(child), () -> {
                    throw failing.errno().because(path() + "/" + child + " is set to fail");
                }));
        }
    }

    private int modeOf(String child) {
        return children().get(child) instanceof Entry.File file ? file.mode() : READ_ONLY;
    }

    void remove(String child) {
        children().remove(child);
    }

    Folder offer(String child, Entry entry) {
        children().putIfAbsent(child, entry);
        return this;
    }

    /** A file whose value never changes. */
    Folder text(String child, Object value) {
        return offer(child, line(READ_ONLY, () -> value));
    }

    /** A file that shows the running model. */
    Folder live(String child, Supplier<Object> value) {
        return put(child, line(READ_ONLY, value));
    }

    static Entry.File line(int mode, Supplier<Object> value) {
        return new Entry.File(mode, () -> (value.get() + "\n").getBytes(StandardCharsets.UTF_8));
    }

    Folder link(String child, Folder target) {
        return link(child, target.path());
    }

    /** A relative link as sysfs makes them: it climbs to a directory above the target, and ends in the target's name. */
    Folder link(String child, String target) {
        StringBuilder climb = new StringBuilder();
        String base = path();
        while (!target.startsWith(base + "/")) {
            base = base.substring(0, base.lastIndexOf('/'));
            climb.append("../");
        }
        return offer(child, new Entry.Link(climb + target.substring(base.length() + 1)));
    }

    /** Lists this device in {@code /sys/class/NAME}, and links it back. */
    Folder inClass(String className) {
        Folder index = root().dir("sys/class/" + className);
        index.remove(name);
        index.link(name, this);
        return link("subsystem", index);
    }

    /**
     * This device's directory {@code CLASS/NAME}, listed in its class. A capture that has it elsewhere, as a copy of
     * {@code /sys/class} alone does, has its files moved here.
     */
    Folder classDevice(String className, String deviceName) {
        Folder captured =
                root().find("sys/class/" + className + "/" + deviceName).orElse(null);
        Folder group = dir(className);
        // A link that leads to one of this directory's own parents cannot be moved below it.
        boolean movable = captured != null && !(group.path() + "/").startsWith(captured.path() + "/");
        Folder device = captured != null && movable ? group.adopt(deviceName, captured) : group.dir(deviceName);
        device.remove("subsystem");
        return device.inClass(className);
    }
}
