package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.sysfs.CapturedNode;
import io.fauxbric.sysfs.TreeCapture;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** A tar archive of one machine's /sys and /proc. It is read into memory, so no entry can reach the disk. */
final class TreeArchive implements FileFormat {
    /** Each entry adds a header to the bytes of the files. */
    private static final long MOST_TAR_BYTES = TreeCapture.MAX_BYTES + 512L * TreeCapture.MAX_ENTRIES;

    static final int MOST_FILE_BYTES = 16 << 20;

    private static final int LONGEST_PATH = 4096;
    private static final int XZ_MEMORY_KIB = 128 << 10;
    /** Archives have {@code sys} at the top, or in one folder named after the machine, as hwloc's do. */
    private static final Pattern TREE_PATH = Pattern.compile("(?s)(/[^/]+)??(/(?:sys|proc|dev|var|run|etc)(?:/.*)?)");

    @Override
    public boolean recognises(byte[] head) {
        return TarArchiveInputStream.matches(head, head.length) || isCompressed(head);
    }

    @Override
    public void read(InputStream in, String name, Draft draft) throws IOException {
        try {
            CapturedNode.addTo(draft.cluster(), tree(in));
        } catch (InputException e) {
            throw e.at(name);
        }
    }

    /** The archive's files, by the absolute paths that they had on the machine. */
    static Map<String, FileSpec> tree(InputStream in) throws IOException {
        Map<String, FileSpec> tree = new TreeMap<>();
        Set<String> machines = new TreeSet<>();
        entries(decompressed(in)).forEach((path, file) -> {
            Matcher parts = TREE_PATH.matcher(path);
            if (parts.matches()) {
                machines.add(Objects.requireNonNullElse(parts.group(1), "/"));
                tree.put(parts.group(2), file);
            }
        });
        if (machines.size() != 1) {
            throw new InputException(
                    "an archive holds the sys and proc folders of one machine, at its top or in one folder; this one has "
                            + (machines.isEmpty() ? "none" : "those of " + machines.size()));
        }
        return tree;
    }

    private static boolean isCompressed(byte[] head) {
        return GzipCompressorInputStream.matches(head, head.length)
                || BZip2CompressorInputStream.matches(head, head.length)
                || XZCompressorInputStream.matches(head, head.length);
    }

    private static InputStream decompressed(InputStream in) throws IOException {
        InputStream stream = new BufferedInputStream(in);
        if (isCompressed(peek(stream))) {
            stream = new BufferedInputStream(
                    new CompressorStreamFactory(true, XZ_MEMORY_KIB).createCompressorInputStream(stream));
        }
        byte[] head = peek(stream);
        if (!TarArchiveInputStream.matches(head, head.length)) {
            throw new InputException("this is compressed, but is not a tar archive; unpack it first");
        }
        return BoundedInputStream.builder()
                .setInputStream(stream)
                .setMaxCount(MOST_TAR_BYTES)
                .setOnMaxCount((_, _) -> {
                    throw tooLarge();
                })
                .get();
    }

    private static byte[] peek(InputStream stream) throws IOException {
        stream.mark(HEAD_BYTES);
        byte[] head = stream.readNBytes(HEAD_BYTES);
        stream.reset();
        return head;
    }

    private static Map<String, FileSpec> entries(InputStream in) throws IOException {
        Map<String, FileSpec> files = new HashMap<>();
        try (TarArchiveInputStream tar = new TarArchiveInputStream(in, "UTF-8")) {
            int count = 0;
            long bytes = 0;
            for (TarArchiveEntry entry = tar.getNextEntry(); entry != null; entry = tar.getNextEntry()) {
                String path = absolute(entry.getName());
                // A sparse file is larger than what it takes in the archive.
                bytes += entry.getRealSize();
                if (++count > TreeCapture.MAX_ENTRIES || bytes > TreeCapture.MAX_BYTES) {
                    throw tooLarge();
                } else if (entry.getRealSize() > MOST_FILE_BYTES) {
                    throw new InputException(
                            path + " is over the limit of " + (MOST_FILE_BYTES >> 20) + " MiB for one file");
                } else if (entry.isDirectory()) {
                    files.put(path, new FileSpec.Directory());
                } else if (entry.isSymbolicLink()) {
                    files.put(path, new FileSpec.Link(entry.getLinkName()));
                } else if (entry.isLink()) {
                    files.put(path, files.getOrDefault(absolute(entry.getLinkName()), new FileSpec.Missing()));
                } else {
                    files.put(path, FileSpec.Content.of(tar.readNBytes(MOST_FILE_BYTES)));
                }
            }
        }
        return files;
    }

    private static String absolute(String name) {
        if (name.length() > LONGEST_PATH) {
            throw new InputException("a path in an archive has at most " + LONGEST_PATH + " characters");
        }
        List<String> parts = Arrays.stream(name.split("/", -1))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
        if (parts.contains("..")) {
            throw new InputException("the entry '" + name + "' leaves the archive");
        }
        return "/" + String.join("/", parts);
    }

    private static InputException tooLarge() {
        return new InputException("an archive unpacks to at most " + (TreeCapture.MAX_BYTES >> 20) + " MiB and "
                + TreeCapture.MAX_ENTRIES + " entries");
    }
}
