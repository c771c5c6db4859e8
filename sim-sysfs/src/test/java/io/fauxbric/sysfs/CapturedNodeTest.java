package io.fauxbric.sysfs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.jimfs.Configuration;
import com.google.common.jimfs.Jimfs;
import io.fauxbric.core.Counter;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.AdapterBuilder;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.Machine;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CapturedNodeTest {
    private static final String ADAPTER = "/sys/class/infiniband/mlx4_0";

    record Slot(String model, int numaNode, boolean cabled) {}

    @Provide
    Arbitrary<List<Slot>> slots() {
        return Combinators.combine(
                        Arbitraries.of(Catalogue.adapterNames()),
                        Arbitraries.integers().between(-1, 1),
                        Arbitraries.of(true, false))
                .as(Slot::new)
                .list()
                .ofMaxSize(3);
    }

    @Property(tries = 40, seed = "1")
    void aWrittenTreeGivesTheSameNodeAndTree(
            @ForAll("slots") List<Slot> slots,
            @ForAll @IntRange(min = 1, max = 2) int numaPerPackage,
            @ForAll @IntRange(min = 2, max = 5) int cores,
            @ForAll @IntRange(min = 1, max = 2) int threads)
            throws IOException {
        Node node = Trees.nodeOf(builder -> {
            builder.machine(Machine.uniform(2, numaPerPackage, cores, threads, 1L << 33));
            for (Slot slot : slots) {
                AdapterBuilder adapter =
                        builder.adapter(Catalogue.adapter(slot.model)).numaNode(slot.numaNode);
                if (!slot.cabled) {
                    adapter.port(1).uncabled();
                }
            }
        });
        node.adapters().forEach(adapter -> adapter.port(1).counters().add(Counter.PORT_XMIT_DATA, 1L << 40));
        Map<String, FileSpec> tree = written(node);

        Node again = Trees.captured(tree);

        assertThat(again.spec().machine()).isEqualTo(node.spec().machine());
        assertThat(identities(again)).isEqualTo(identities(node));
        Map<String, FileSpec> second = written(again);
        assertThat(second.keySet()).isEqualTo(tree.keySet());
        tree.forEach((path, file) -> assertThat(second).as(path).containsEntry(path, file));
    }

    private static List<List<Object>> identities(Node node) {
        return node.spec().adapters().stream()
                .map(each -> List.<Object>of(
                        each.name(),
                        each.pciPath(),
                        each.numaNode(),
                        each.nodeGuid(),
                        each.systemImageGuid(),
                        each.description(),
                        each.model().get(Attributes.FW_VER)))
                .toList();
    }

    private static Map<String, FileSpec> written(Node node) throws IOException {
        try (FileSystem memory = Jimfs.newFileSystem(Configuration.unix())) {
            TreeWriter.write(NodeTree.of(node), memory.getPath("/tree"));
            return TreeCapture.read(memory.getPath("/tree"));
        }
    }

    @Test
    void aFewFilesAreEnough() {
        Node node = Trees.captured(Map.of(
                ADAPTER + "/node_desc", new FileSpec.Content("c7 HCA-1\r\n"),
                ADAPTER + "/vendor_file", new FileSpec.Content("\0\377"),
                ADAPTER + "/device/numa_node", FileSpec.Content.line("1"),
                ADAPTER + "/ports/1/rate", new FileSpec.Content("20 Gb/sec (4X DDR)"),
                ADAPTER + "/ports/1/counters/symbol_error", FileSpec.Content.line("N/A (no PMA)")));
        Entry.Directory root = NodeTree.of(node);
        assertThat(node.name()).isEqualTo("c7");
        assertThat(node.adapter("mlx4_0").model().name()).isEqualTo("connectx-ddr");
        assertThat(TreePaths.read(root, ADAPTER + "/device/local_cpulist")).isEqualTo("4-7,12-15\n");
        assertThat(((Entry.File) TreePaths.resolve(root, ADAPTER + "/vendor_file")
                                .entry())
                        .content()
                        .get())
                .containsExactly(0, 0xff);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "node_guid",
                "node_type",
                "hw_rev",
                "ports/1/lid",
                "ports/1/rate",
                "ports/1/gids/0",
                "ports/1/pkeys/0"
            })
    void nonsenseIsRefusedWithItsPath(String file) {
        Map<String, FileSpec> tree = Map.of(
                ADAPTER + "/ports/1",
                new FileSpec.Directory(),
                ADAPTER + "/" + file,
                FileSpec.Content.line("nonsense"));
        assertThatThrownBy(() -> Trees.captured(tree))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith("the capture: " + ADAPTER + "/" + file);
    }

    @ParameterizedTest
    @ValueSource(strings = {"/sys/../../x", "/..", "sys/x", "/sys//x"})
    void aPathThatIsNotPlainIsRefused(String path) {
        assertThatThrownBy(() -> Trees.captured(Map.of(path, FileSpec.Content.line("x"))))
                .isInstanceOf(InputException.class);
    }

    @Test
    void aCapturedLinkIsNotFollowed(@TempDir Path dir) throws IOException {
        Files.writeString(dir.resolve("outside"), "text");
        Path capture = Files.createDirectory(dir.resolve("capture"));
        Files.createSymbolicLink(capture.resolve("link"), Path.of(".."));
        assertThat(TreeCapture.read(capture)).containsExactly(Map.entry("/link", new FileSpec.Link("..")));
    }

    @Test
    void aTreeIsNotWrittenOverAnother(@TempDir Path dir) throws IOException {
        Files.createDirectory(dir.resolve("sys"));
        assertThatThrownBy(() -> TreeWriter.write(NodeTree.of(Trees.nodeWith("qib")), dir))
                .isInstanceOf(InputException.class);
        assertThat(TreeCapture.read(dir)).containsOnlyKeys("/sys");
    }
}
