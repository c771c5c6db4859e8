package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.sysfs.NodeTree;
import io.fauxbric.sysfs.TreeWriter;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;
import org.apache.commons.compress.archivers.tar.TarConstants;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreeArchiveTest {
    private static final byte[] BINARY = {0, (byte) 0xff, '\n'};

    @ParameterizedTest
    @CsvSource({"none, ''", "gz, ./", "bzip2, host/", "xz, ./host/", "gz, /"})
    void keepsEveryKindOfEntry(String compression, String top, @TempDir Path folder) throws IOException {
        byte[] archive = archive(
                compression,
                new TarArchiveEntry(top + "sys/", true),
                file(top + "sys/config"),
                file(top + "proc/sys/x"),
                link(top + "sys/soft", TarConstants.LF_SYMLINK, "../proc"),
                link(top + "sys/hard", TarConstants.LF_LINK, top + "sys/config"));

        assertThat(new TreeArchive().recognises(archive)).isTrue();
        assertThat(load(folder, archive).nodes().getFirst().captured())
                .isEqualTo(Map.of(
                        "/sys", new FileSpec.Directory(),
                        "/sys/config", FileSpec.Content.of(BINARY),
                        "/proc/sys/x", FileSpec.Content.of(BINARY),
                        "/sys/soft", new FileSpec.Link("../proc"),
                        "/sys/hard", FileSpec.Content.of(BINARY)));
    }

    @ParameterizedTest
    @CsvSource({"sys/../../x, sys/y, leaves the archive", "notes, more, holds no sys folder"})
    void refusesWhatIsNoRecording(String one, String other, String message, @TempDir Path folder) {
        assertThatThrownBy(() -> load(folder, archive("gz", file(one), file(other))))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Test
    void refusesAHugeFileByItsHeader() {
        TarArchiveEntry huge = file("proc/kcore");
        huge.setSize(TreeArchive.MOST_FILE_BYTES + 1);
        byte[] header = new byte[TarConstants.DEFAULT_RCDSIZE];
        huge.writeEntryHeader(header);
        assertThatThrownBy(() -> tree(header))
                .hasMessage("a.tar: /proc/kcore is over the limit of 16 MiB for one file");
    }

    @Test
    void aCutArchiveIsNamed(@TempDir Path folder) throws IOException {
        Path cut = Files.write(folder.resolve("cut"), Arrays.copyOf(archive("gz", file("sys/x")), 40));
        assertThatThrownBy(() -> Scenarios.load(cut))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(cut + ": cannot be read");
    }

    @Test
    void aFolderIsACapturedTreeToo(@TempDir Path folder) throws IOException {
        assertThatThrownBy(() -> Scenarios.load(folder)).hasMessageContaining("holds no sys folder");
        NodeSpec original = Scenarios.load("pair:connectx-3").cluster().nodes().getLast();
        TreeWriter.write(
                NodeTree.of(new Cluster(Scenarios.load("pair:connectx-3").cluster()).node("node2")), folder);
        assertThat(Scenarios.load(folder)
                        .cluster()
                        .nodes()
                        .getFirst()
                        .adapters()
                        .getFirst()
                        .nodeGuid())
                .isEqualTo(original.adapters().getFirst().nodeGuid());
    }

    @Test
    void loadsHwlocsCaptureOfARealHost() {
        Path capture = Path.of(
                System.getProperty("fauxbric.checkout"), "../shared/recordings/sysfs/connectx3-fdr-host.tar.bz2");
        assumeTrue(Files.exists(capture), "the recordings are not beside this checkout");
        AdapterSpec adapter =
                Scenarios.load(capture).cluster().nodes().getFirst().adapters().getFirst();
        assertThat(adapter.name()).isEqualTo("mlx4_0");
        assertThat(adapter.ports().getFirst().lid()).isEqualTo(932);
    }

    @Test
    void eachMachineOfAnArchiveIsANode(@TempDir Path folder) throws IOException {
        assertThat(load(folder, archive("gz", file("all/a/sys/x"), file("all/b/sys/x")))
                        .nodes())
                .extracting(NodeSpec::name)
                .containsExactly("a", "b");
    }

    private static ClusterSpec load(Path folder, byte[] archive) throws IOException {
        return Scenarios.load(Files.write(folder.resolve("archive"), archive)).cluster();
    }

    private static Map<String, FileSpec> tree(byte[] archive) throws IOException {
        return TreeArchive.files(TreeArchive.decompressed(new ByteArrayInputStream(archive)), "a.tar");
    }

    private static TarArchiveEntry file(String name) {
        TarArchiveEntry entry = new TarArchiveEntry(name, true);
        entry.setSize(BINARY.length);
        return entry;
    }

    private static TarArchiveEntry link(String name, byte kind, String target) {
        TarArchiveEntry entry = new TarArchiveEntry(name, kind, true);
        entry.setLinkName(target);
        return entry;
    }

    private static byte[] archive(String compression, TarArchiveEntry... entries) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        OutputStream out = compression.equals("none")
                ? bytes
                : new CompressorStreamFactory().createCompressorOutputStream(compression, bytes);
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(out)) {
            for (TarArchiveEntry entry : entries) {
                tar.putArchiveEntry(entry);
                if (entry.getSize() > 0) {
                    tar.write(BINARY);
                }
                tar.closeArchiveEntry();
            }
        }
        return bytes.toByteArray();
    }
}
