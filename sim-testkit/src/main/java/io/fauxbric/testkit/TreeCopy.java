package io.fauxbric.testkit;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.sysfs.Entry;
import io.fauxbric.sysfs.NodeTree;
import io.fauxbric.sysfs.TreePaths;
import io.fauxbric.sysfs.TreeWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A node's {@code /sys}, {@code /proc} and {@code /dev} on jimfs. */
public final class TreeCopy {
    /** Most files hold a few bytes, and jimfs's usual block has 8 KiB. */
    private static final Configuration SMALL_FILES = Configuration.unix().toBuilder()
            .setWorkingDirectory("/")
            .setBlockSize(128)
            .setAttributeViews("basic", "owner", "posix", "unix")
            .build();

    private record Copy(int layoutVersion, Entry.Directory tree, Path root) {}

    private final TestNode node;
    private @Nullable Copy copy;

    public TreeCopy(TestNode node) {
        this.node = node;
    }

    /** The root of the copy, which is made anew when files have appeared or gone. */
    public Path root() {
        return current().root;
    }

    /** Whether the node has a file at this absolute path, or an event or its scenario has taken it away. */
    public boolean defines(String path) {
        Entry.Directory tree = current().tree;
        return node.cluster()
                .inspect(cluster -> cluster.node(node.name()).overrides().containsKey(path)
                        || TreePaths.find(tree, path)
                                .filter(found -> found.entry() instanceof Entry.File)
                                .isPresent());
    }

    /**
     * Brings one file up to date, as reading it on the node would.
     *
     * @throws FileSystemException if reading it on the node fails
     */
    public Path refresh(String path) throws IOException {
        Copy now = current();
        try {
            Optional<byte[]> bytes = node.cluster()
                    .inspect(_ -> TreePaths.find(now.tree, path)
                            .flatMap(found -> found.entry() instanceof Entry.File file
                                    ? Optional.of(file.content().get())
                                    : Optional.<byte[]>empty()));
            if (bytes.isPresent()) {
                // A new file, so that whoever is reading the old one reads it whole.
                Path file = now.root.resolve(path).toRealPath();
                Path next = Files.write(Files.createTempFile(now.root, "next", ""), bytes.get());
                Files.move(next, file, StandardCopyOption.REPLACE_EXISTING);
            }
            return now.root.resolve(path);
        } catch (ErrnoException e) {
            throw new FileSystemException(path, null, e.errno().name());
        }
    }

    private Copy current() {
        return node.cluster().inspect(cluster -> {
            Node model = cluster.node(node.name());
            if (copy == null || copy.layoutVersion != model.layoutVersion()) {
                copy = write(model);
            }
            return Objects.requireNonNull(copy);
        });
    }

    /** The file system holds only memory and is not closed, so its paths stay good after the test. */
    private static Copy write(Node model) {
        FileSystem files = Jimfs.newFileSystem(SMALL_FILES);
        Copy made = new Copy(model.layoutVersion(), NodeTree.of(model), files.getPath("/"));
        try {
            TreeWriter.write(made.tree, made.root);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return made;
    }
}
