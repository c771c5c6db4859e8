package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.scenarios.Scenarios;
import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.Outcome;
import io.fauxbric.testkit.TestNode;
import io.fauxbric.testkit.jqwik.Clusters;
import io.fauxbric.testkit.jqwik.FreshCluster;
import io.fauxbric.testkit.jqwik.Hardware;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

/** What hwloc's verbs helpers say of generated nodes. */
class HwlocLocalityTest {
    enum LocalCpus {
        AS_MODELLED,
        MISSING,
        ZERO
    }

    private static final int MOST_ADAPTERS = 4;

    @Test
    void anAdapterWithNoNumaNodeOnTheFirstRootBusIsNearEveryPackage() {
        String yaml = "nodes: {a: {adapters: {model: connectx-6, numa: none}}}";
        try (Shell shell = new Shell(Scenarios.parse(yaml, "test").cluster())) {
            assertThat(shell.run("hwloc-calc -I package os=mlx5_0").quietOut()).isEqualTo("0,1\n");
        }
    }

    @Provide
    Arbitrary<ClusterPlan> nodes() {
        return Clusters.nodes(Hardware.adapters().list().ofMinSize(1).ofMaxSize(MOST_ADAPTERS));
    }

    @Property(tries = 25, seed = "1")
    @FreshCluster
    void anAdapterIsNearItsNumaNodeOrElseEveryCpu(
            @ForAll("nodes") ClusterPlan plan, @ForAll @Size(MOST_ADAPTERS) List<LocalCpus> files, TestNode node) {
        List<String> expected = new ArrayList<>();
        for (AdapterSpec adapter : node.spec().adapters()) {
            LocalCpus file = files.get(expected.size());
            if (file != LocalCpus.AS_MODELLED) {
                node.cluster()
                        .apply("sysfs node1 /sys/class/infiniband/" + adapter.name() + "/device/local_cpus "
                                + (file == LocalCpus.ZERO ? "= 0" : "missing"));
            }
            boolean everywhere = adapter.numaNode() < 0 || file != LocalCpus.AS_MODELLED;
            expected.add(node.spec().machine().cpus().stream()
                    .filter(cpu -> everywhere || cpu.numaNode() == adapter.numaNode())
                    .map(cpu -> Integer.toString(cpu.id()))
                    .collect(Collectors.joining(" ", adapter.name() + " " + adapter.pci() + " ", "")));
        }

        Outcome outcome = node.run(Programs.FOLDER
                        .resolve(Programs.build("near_cpus", "-lhwloc", "-libverbs"))
                        .toString())
                .assertSuccess();

        assertThat(outcome.stderr()).isEmpty();
        assertThat(outcome.stdout().lines()).containsExactlyInAnyOrderElementsOf(expected);
    }
}
