package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.sysfs.TreeCapture;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;

/** A tar archive of recordings, or one compressed file. It is read into memory, so no entry can reach the disk. */
final class TreeArchive implements FileFormat {
    /** Each entry adds a header to the bytes of the files. */
    private static final long MOST_TAR_BYTES = TreeCapture.MAX_BYTES + 512L * TreeCapture.MAX_ENTRIES;

    static final int MOST_FILE_BYTES = 16 << 20;

    private static final int LONGEST_PATH = 4096;
    private static final int XZ_MEMORY_KIB = 128 << 10;

    @Override
    public boolean recognises(byte[] head) {
        return TarArchiveInputStream.matches(head, head.length) || isCompressed(head);
    }

    @Override
    public void read(InputStream in, String name, Draft draft) throws IOException {
        InputStream plain = decompressed(in);
        byte[] head = peek(plain);
        if (TarArchiveInputStream.matches(head, head.length)) {
            draft.recordings().readBundle(files(plain, name), name);
        } else if (isCompressed(head)) {
            throw new InputException("this is compressed twice; unpack it first").at(name);
        } else {
            FileFormat.readAny(plain, name, draft);
        }
    }

    /** A tar stream's files, by their absolute paths within it. */
    static Map<String, FileSpec> files(InputStream in, String name) throws IOException {
        try {
            return entries(BoundedInputStream.builder()
                    .setInputStream(in)
                    .setMaxCount(MOST_TAR_BYTES)
                    .setOnMaxCount((_, _) -> {
                        throw tooLarge();
                    })
                    .get());
        } catch (InputException e) {
            throw e.at(name);
        }
    }

    private static boolean isCompressed(byte[] head) {
        return GzipCompressorInputStream.matches(head, head.length)
                || BZip2CompressorInputStream.matches(head, head.length)
                || XZCompressorInputStream.matches(head, head.length);
    }

    static InputStream decompressed(InputStream in) throws IOException {
        InputStream stream = new BufferedInputStream(in);
        if (isCompressed(peek(stream))) {
            stream = new BufferedInputStream(
                    new CompressorStreamFactory(true, XZ_MEMORY_KIB).createCompressorInputStream(stream));
        }
        return stream;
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

    static String absolute(String name) {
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
