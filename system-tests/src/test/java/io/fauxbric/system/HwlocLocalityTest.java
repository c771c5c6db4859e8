package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeBuilder;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

/** What hwloc's verbs helpers say of generated nodes. */
class HwlocLocalityTest {
    enum LocalCpus {
        AS_MODELLED,
        MISSING,
        ZERO
    }

    /** @param place chooses the NUMA node, or none */
    record Slot(String model, int place, LocalCpus localCpus) {}

    @Provide
    Arbitrary<List<Slot>> slots() {
        return Combinators.combine(
                        Arbitraries.of(Catalogue.adapterNames()),
                        Arbitraries.integers().between(0, 8),
                        Arbitraries.of(LocalCpus.class))
                .as(Slot::new)
                .list()
                .ofMinSize(1)
                .ofMaxSize(4);
    }

    @Property(tries = 25, seed = "1")
    void anAdapterIsNearItsNumaNodeOrElseEveryCpu(
            @ForAll @IntRange(min = 1, max = 4) int packages,
            @ForAll @IntRange(min = 1, max = 2) int numaPerPackage,
            @ForAll @IntRange(min = 1, max = 9) int coresPerNuma,
            @ForAll @IntRange(min = 1, max = 2) int threads,
            @ForAll("slots") List<Slot> slots) {
        int numaNodes = packages * numaPerPackage;
        ClusterBuilder cluster = new ClusterBuilder();
        NodeBuilder node = cluster.node("node1")
                .machine(Machine.uniform(packages, numaPerPackage, coresPerNuma, threads, 1L << 32));
        for (Slot slot : slots) {
            String name = node.adapter(Catalogue.adapter(slot.model))
                    .numaNode((slot.place + 1) % (numaNodes + 1) - 1)
                    .name();
            if (slot.localCpus != LocalCpus.AS_MODELLED) {
                node.override(
                        "/sys/class/infiniband/" + name + "/device/local_cpus",
                        slot.localCpus == LocalCpus.ZERO ? FileSpec.Content.line("0") : new FileSpec.Missing());
            }
        }
        ClusterSpec spec = cluster.build();

        List<String> expected = new ArrayList<>();
        for (int i = 0; i < slots.size(); i++) {
            AdapterSpec adapter = spec.nodes().getFirst().adapters().get(i);
            boolean everywhere = adapter.numaNode() < 0 || slots.get(i).localCpus != LocalCpus.AS_MODELLED;
            expected.add(IntStream.range(0, numaNodes * coresPerNuma * threads)
                    .filter(cpu -> everywhere || cpu / coresPerNuma % numaNodes == adapter.numaNode())
                    .mapToObj(Integer::toString)
                    .collect(Collectors.joining(" ", adapter.name() + " " + adapter.pci() + " ", "")));
        }
        try (Shell shell = new Shell(spec)) {
            assertThat(shell.run(Programs.build("near_cpus", "-lhwloc", "-libverbs"))
                            .quietOut()
                            .lines())
                    .containsExactlyInAnyOrderElementsOf(expected);
        }
    }
}
