package io.fauxbric.cli.record;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.spec.FileSpec;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Copies what describes a machine's processors, adapters and their interfaces. A PCI function's files are read by name,
 * since reading some of the others, such as {@code rom} and {@code vpd}, acts on the device.
 */
final class LiveTree {
    static final Path ADAPTERS = Path.of("/sys/class/infiniband");

    private static final int MOST_FILE_BYTES = 16 << 20;

    /** What lies past this in {@code config} includes the serial number. */
    private static final int PCI_CONFIG_BYTES = 256;

    private static final String PCI_FILES =
            "vendor|device|class|revision|subsystem(_vendor|_device)?|numa_node|local_cpu(s|list)"
                    + "|config|resource|irq|modalias|uevent|(current|max)_link_(speed|width)|driver";
    private static final String INTERFACE_FILES =
            "address|addr_len|broadcast|type|mtu|dev_id|dev_port|operstate|carrier|speed|mode|pkey|device";
    private static final Pattern PCI_ADDRESS = Pattern.compile("\\p{XDigit}{4}:\\p{XDigit}{2}:\\p{XDigit}{2}\\.[0-7]");

    /** Java gives an error's text and not its number. The launcher fixes the locale. */
    private static final Map<String, Errno> ERRORS = Map.of(
            "Invalid argument", Errno.EINVAL,
            "Operation not permitted", Errno.EPERM,
            "Operation not supported", Errno.EOPNOTSUPP,
            "No such device", Errno.ENODEV,
            "No such device or address", Errno.ENXIO,
            "No data available", Errno.ENODATA,
            "Device or resource busy", Errno.EBUSY,
            "Resource temporarily unavailable", Errno.EAGAIN,
            "Cannot allocate memory", Errno.ENOMEM,
            "Connection timed out", Errno.ETIMEDOUT);

    private final SortedMap<String, FileSpec> files = new TreeMap<>();

    private LiveTree() {}

    static SortedMap<String, FileSpec> read() throws IOException {
        LiveTree tree = new LiveTree();
        tree.addMachine();
        for (Path adapter : list(ADAPTERS, ".*")) {
            tree.addAdapter(adapter);
        }
        return tree.files;
    }

    private void addMachine() throws IOException {
        for (String file : List.of("cpuinfo", "meminfo", "sys/kernel/hostname", "net/route")) {
            add(Path.of("/proc", file));
        }
        Path system = Path.of("/sys/devices/system");
        addAll(system.resolve("cpu"), "online|offline|possible|present|kernel_max");
        for (Path cpu : list(system.resolve("cpu"), "cpu\\d+")) {
            addAll(cpu, "online|topology|cache|node\\d+");
        }
        addAll(system.resolve("node"), "online|possible|has_\\w+");
        for (Path node : list(system.resolve("node"), "node\\d+")) {
            addAll(node, "cpumap|cpulist|meminfo|distance|cpu\\d+");
        }
    }

    private void addAdapter(Path listed) throws IOException {
        add(listed);
        if (!Files.isDirectory(listed)) {
            return;
        }
        Path adapter = listed.toRealPath();
        add(adapter);
        for (Path above = adapter; above != null; above = above.getParent()) {
            if (PCI_ADDRESS.matcher(String.valueOf(above.getFileName())).matches()) {
                addAll(above, PCI_FILES);
                add(Path.of("/sys/bus/pci/devices").resolve(above.getFileName()));
            }
        }
        for (Path verbs : list(adapter.resolve("device/infiniband_verbs"), "uverbs\\d+")) {
            addAll(verbs.toRealPath(), "ibdev");
        }
        for (Path netdev : list(adapter.resolve("device/net"), ".*")) {
            addInterface(String.valueOf(netdev.getFileName()));
        }
        for (Path port : list(adapter.resolve("ports"), "\\d+")) {
            if (content(port.resolve("gid_attrs/ndevs/0")) instanceof FileSpec.Content name) {
                addInterface(name.bytes().strip());
            }
        }
    }

    private void addInterface(String name) throws IOException {
        Path listed = Path.of("/sys/class/net", name);
        if (Files.isSymbolicLink(listed) && Files.isDirectory(listed)) {
            add(listed);
            addAll(listed.toRealPath(), INTERFACE_FILES);
        }
    }

    private void addAll(Path folder, String names) throws IOException {
        for (Path path : list(folder, names)) {
            add(path);
        }
    }

    private void add(Path path) throws IOException {
        if (Files.isSymbolicLink(path)) {
            files.put(
                    path.toString(),
                    new FileSpec.Link(Files.readSymbolicLink(path).toString()));
        } else if (Files.isDirectory(path)) {
            files.put(path.toString(), new FileSpec.Directory());
            addAll(path, "(?!power$).*");
        } else if (Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS)) {
            files.put(path.toString(), content(path));
        }
    }

    /** A file's bytes, or how reading it fails. */
    static FileSpec content(Path file) {
        try (InputStream in = BoundedInputStream.builder()
                .setInputStream(Files.newInputStream(file))
                .setMaxCount(file.endsWith("config") ? PCI_CONFIG_BYTES : MOST_FILE_BYTES)
                .get()) {
            return FileSpec.Content.of(IOUtils.toByteArray(in));
        } catch (AccessDeniedException e) {
            return new FileSpec.Failing(Errno.EACCES);
        } catch (IOException e) {
            String text = String.valueOf(e.getMessage());
            return new FileSpec.Failing(ERRORS.getOrDefault(
                    text.substring(text.lastIndexOf(':') + 1).strip(), Errno.EIO));
        }
    }

    /** The entries whose names match; none if the folder is absent or closed to this user. */
    static List<Path> list(Path folder, String names) throws IOException {
        if (!Files.isDirectory(folder) || !Files.isReadable(folder)) {
            return List.of();
        }
        Predicate<String> wanted = Pattern.compile(names).asMatchPredicate();
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(path -> wanted.test(String.valueOf(path.getFileName())))
                    .sorted()
                    .toList();
        }
    }
}
