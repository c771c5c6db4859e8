package example;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.Connection;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.TestNode;
import io.fauxbric.testkit.Traffic;
import io.fauxbric.testkit.jqwik.Clusters;
import io.fauxbric.testkit.jqwik.FaultSchedules;
import io.fauxbric.testkit.jqwik.FreshCluster;
import io.fauxbric.testkit.jqwik.VerbsChains;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

@FreshCluster
class JqwikTest {
    @Property(tries = 20, seed = "1")
    void ibvDevicesListsEveryAdapter(@ForAll(supplier = Clusters.Nodes.class) ClusterPlan plan, TestNode node) {
        String listed = node.run("ibv_devices").stdout();

        assertThat(node.spec().adapters()).allMatch(adapter -> listed.contains(adapter.name()));
    }

    @Property(tries = 200, seed = "1")
    void dataArrivesIntactOrAnErrorIsReported(
            @ForAll("faultyFabrics") ClusterPlan plan,
            @ForAll("steps") List<Consumer<Traffic>> steps,
            TestCluster cluster) {
        Traffic traffic = new Traffic(Connection.in(cluster));

        steps.forEach(step -> step.accept(traffic)); // Each checks its bytes.
    }

    @Provide
    Arbitrary<ClusterPlan> faultyFabrics() {
        return Clusters.fabrics()
                .flatMap(plan -> FaultSchedules.on(plan, FaultSchedules.Kind.LOSS, FaultSchedules.Kind.FLAP));
    }

    @Provide
    Arbitrary<List<Consumer<Traffic>>> steps() {
        return VerbsChains.actions().list().ofMaxSize(20);
    }
}
