package io.fauxbric.testkit.redirect;

import io.fauxbric.testkit.TestNode;
import io.fauxbric.testkit.TreeCopy;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttributeView;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers the JDK's file methods from a node's tree, for the paths that belong to the node. It is read-only. */
final class NodeFiles {
    static final String[] FILE_METHODS = {
        "exists", "isFile", "isDirectory", "canRead", "canWrite", "length", "normalizedList", "getCanonicalPath"
    };

    private static final Pattern ALWAYS_OURS = Pattern.compile("/(sys|dev/infiniband)(/.*)?");
    private static final Pattern ALWAYS_THE_HOSTS = Pattern.compile("/sys/fs/cgroup(/.*)?");

    private final TreeCopy tree;

    NodeFiles(TestNode node) {
        this.tree = new TreeCopy(node);
    }

    Object @Nullable [] answer(Object self, String method, Object[] arguments) throws IOException {
        String path = String.valueOf(self instanceof File || self instanceof Path ? self : arguments[0]);
        if (!isOurs(path)) {
            return null;
        }
        return new Object[] {
            self instanceof File
                    ? askFile(method, tree.root().resolve(path))
                    : method.equals("open") ? spill(path) : askProvider(method, path, arguments)
        };
    }

    private boolean isOurs(String path) {
        return path.startsWith("/proc/")
                ? tree.defines(path)
                : (path.startsWith("/sys") || path.startsWith("/dev/"))
                        && ALWAYS_OURS.matcher(path).matches()
                        && !ALWAYS_THE_HOSTS.matcher(path).matches();
    }

    private static @Nullable Object askFile(String method, Path copy) throws IOException {
        return switch (method) {
            case "exists", "canRead" -> Files.exists(copy);
            case "canWrite" -> false;
            case "isFile" -> Files.isRegularFile(copy);
            case "isDirectory" -> Files.isDirectory(copy);
            case "length" -> Files.exists(copy) ? Files.size(copy) : 0L;
            case "normalizedList" -> Files.isDirectory(copy) ? names(copy).toArray(String[]::new) : null;
            case "getCanonicalPath" -> (Files.exists(copy) ? copy.toRealPath() : copy.normalize()).toString();
            default -> throw new AssertionError(method);
        };
    }

    private String spill(String path) throws IOException {
        byte[] bytes;
        try {
            bytes = Files.readAllBytes(tree.refresh(path));
        } catch (IOException e) {
            throw (IOException) new FileNotFoundException(path).initCause(e);
        }
        return Files.write(Files.createTempFile("fauxbric-redirect", ""), bytes).toString();
    }

    private @Nullable Object askProvider(String method, String path, Object[] arguments) throws IOException {
        Path copy = tree.root().resolve(path);
        Object last = arguments[arguments.length - 1];
        LinkOption[] links = last instanceof LinkOption[] options ? options : new LinkOption[0];
        return switch (method) {
            case "newByteChannel", "newFileChannel" -> open(path, (Set<?>) arguments[1]);
            case "newInputStream" -> Files.newInputStream(tree.refresh(path));
            case "newDirectoryStream" -> list(Path.of(path), copy, (DirectoryStream.Filter<?>) last);
            case "toRealPath" -> Path.of(copy.toRealPath(links).toString());
            case "readSymbolicLink" -> Path.of(Files.readSymbolicLink(copy).toString());
            case "exists", "isReadable" -> Files.exists(copy, links);
            case "isExecutable" -> Files.isDirectory(copy);
            case "isWritable", "isHidden" -> false;
            case "isSameFile" -> isOurs(last.toString()) && Files.isSameFile(copy, copy.resolve(last.toString()));
            case "checkAccess" -> checkAccess(copy, (AccessMode[]) last);
            case "readAttributes" -> attributes(copy, arguments[1], links);
            case "readAttributesIfExists" -> Files.exists(copy, links) ? attributes(copy, arguments[1], links) : null;
            case "getFileAttributeView" ->
                Files.getFileAttributeView(copy, ((Class<?>) arguments[1]).asSubclass(FileAttributeView.class), links);
            case "copy" ->
                Files.write(
                        (Path) arguments[1],
                        Files.readAllBytes(tree.refresh(path)),
                        List.of((Object[]) last).contains(StandardCopyOption.REPLACE_EXISTING)
                                ? new OpenOption[0]
                                : new OpenOption[] {StandardOpenOption.CREATE_NEW});
            default -> throw new AccessDeniedException(path, null, "a simulated node's files have no " + method);
        };
    }

    private FileChannel open(String path, Set<?> options) throws IOException {
        if (options.contains(StandardOpenOption.WRITE) || options.contains(StandardOpenOption.APPEND)) {
            throw new AccessDeniedException(path);
        }
        return FileChannel.open(tree.refresh(path));
    }

    private static Path checkAccess(Path copy, AccessMode[] modes) throws IOException {
        Path found = copy.toRealPath();
        if (List.of(modes).contains(AccessMode.WRITE)) {
            throw new AccessDeniedException(copy.toString());
        }
        return found;
    }

    private static Object attributes(Path copy, Object kind, LinkOption[] links) throws IOException {
        return kind instanceof Class<?> type
                ? Files.readAttributes(copy, type.asSubclass(BasicFileAttributes.class), links)
                : Files.readAttributes(copy, (String) kind, links);
    }

    /** The entries are the host's kind of path, so that the caller can compare them and turn them into files. */
    @SuppressWarnings("unchecked") // The provider's method takes only filters of paths.
    private static DirectoryStream<Path> list(Path directory, Path copy, DirectoryStream.Filter<?> filter)
            throws IOException {
        List<Path> entries = new ArrayList<>();
        for (String name : names(copy)) {
            if (((DirectoryStream.Filter<Path>) filter).accept(directory.resolve(name))) {
                entries.add(directory.resolve(name));
            }
        }
        return new DirectoryStream<>() {
            @Override
            public Iterator<Path> iterator() {
                return entries.iterator();
            }

            @Override
            public void close() {}
        };
    }

    private static List<String> names(Path directory) throws IOException {
        try (Stream<Path> entries = Files.list(directory)) {
            return entries.map(entry -> entry.getFileName().toString()).toList();
        }
    }
}
