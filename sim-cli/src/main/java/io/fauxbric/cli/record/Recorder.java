package io.fauxbric.cli.record;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.scenarios.replay.MachineRecording;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;

/** One recording of this machine, in the format of {@link MachineRecording}. */
public final class Recorder {
    static final String HOST_NAME = "/proc/sys/kernel/hostname";

    private final SortedMap<String, FileSpec> files;
    private final Consumer<String> notes;
    private final List<String> watched = new ArrayList<>();

    /** Reads the machine. Whatever has to be left out gets a note. */
    public Recorder(boolean withFabric, Consumer<String> notes) throws IOException {
        this.notes = notes;
        List<Path> adapters = LiveTree.list(LiveTree.ADAPTERS, ".*");
        if (adapters.isEmpty()) {
            throw new InputException("this machine has no RDMA adapter in " + LiveTree.ADAPTERS);
        }
        Tools tools = new Tools(notes);
        Optional<FileSpec> verbs = tools.ask("the verbs limits", "ibv_devinfo", "-v");
        Optional<FileSpec> fabric =
                withFabric && hasInfiniBand(adapters) ? tools.ask("the fabric", "ibnetdiscover") : Optional.empty();
        // Last, since a watch starts from it.
        files = LiveTree.read();
        verbs.ifPresent(text -> files.put(MachineRecording.VERBS, text));
        fabric.ifPresent(text -> files.put(MachineRecording.FABRIC, text));
    }

    private static boolean hasInfiniBand(List<Path> adapters) throws IOException {
        for (Path adapter : adapters) {
            for (Path port : LiveTree.list(adapter.resolve("ports"), "\\d+")) {
                if (LiveTree.content(port.resolve("link_layer")).equals(FileSpec.Content.line("InfiniBand"))) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Adds the ports' changes, for that long or until {@code stop} opens. */
    public void watch(Duration length, Duration interval, CountDownLatch stop)
            throws IOException, InterruptedException {
        Watcher watcher = new Watcher(files);
        watched.add("watched " + LocalDateTime.now(ZoneId.systemDefault()).truncatedTo(ChronoUnit.MILLIS));
        notes.accept("watching the ports; Ctrl-C ends it and writes the recording");
        if (!watcher.watch(length, interval, stop)) {
            notes.accept("the watch ended early, as the recording is full; a longer --interval makes it last");
        }
        watched.addAll(watcher.changes());
    }

    /** Writes a gzipped tar archive. */
    public void write(OutputStream out, boolean anonymize) throws IOException {
        Anonymizer anonymizer = new Anonymizer();
        SortedMap<String, FileSpec> kept = anonymize ? anonymizer.files(files) : new TreeMap<>(files);
        List<String> index = new ArrayList<>(List.of("version " + MachineRecording.VERSION));
        if (kept.get(HOST_NAME) instanceof FileSpec.Content name && name.bytes().matches("\\w[\\w.-]*\n")) {
            index.add("host " + name.bytes().strip());
        }
        kept.forEach((path, file) -> {
            if (file instanceof FileSpec.Failing failing) {
                index.add("fails " + failing.errno() + " " + path);
            }
        });
        watched.forEach(line -> index.add(anonymize ? anonymizer.names(line) : line));
        kept.put(MachineRecording.INDEX, FileSpec.Content.line(String.join("\n", index)));
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(new GZIPOutputStream(out), "UTF-8")) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Map.Entry<String, FileSpec> file : kept.entrySet()) {
                add(tar, file.getKey().substring(1), file.getValue());
            }
        }
    }

    private static void add(TarArchiveOutputStream tar, String name, FileSpec file) throws IOException {
        byte[] bytes = file instanceof FileSpec.Content content ? content.toBytes() : new byte[0];
        TarArchiveEntry entry;
        if (file instanceof FileSpec.Link link) {
            entry = new TarArchiveEntry(name, TarConstants.LF_SYMLINK);
            entry.setLinkName(link.target());
        } else {
            entry = new TarArchiveEntry(file instanceof FileSpec.Directory ? name + "/" : name);
        }
        entry.setSize(bytes.length);
        entry.setModTime(0);
        tar.putArchiveEntry(entry);
        tar.write(bytes);
        tar.closeArchiveEntry();
    }
}
