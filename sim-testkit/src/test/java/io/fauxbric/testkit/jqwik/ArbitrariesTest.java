package io.fauxbric.testkit.jqwik;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.Connection;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.TestNode;
import io.fauxbric.testkit.Traffic;
import java.util.List;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;

@FreshCluster
class ArbitrariesTest {
    @Provide
    Arbitrary<ClusterPlan> plans() {
        return Arbitraries.oneOf(Clusters.nodes(), Clusters.damagedNodes(), faultyFabrics());
    }

    @Provide
    Arbitrary<ClusterPlan> faultyFabrics() {
        return Clusters.fabrics().flatMap(plan -> FaultSchedules.on(plan));
    }

    @Provide
    Arbitrary<List<Consumer<Traffic>>> steps() {
        return VerbsChains.actions().list().ofMaxSize(20);
    }

    @Provide
    Arbitrary<ActionChain<Traffic>> chains() {
        return VerbsChains.on(() -> Connection.in(TestCluster.start()));
    }

    @Property(tries = 150, seed = "1")
    void aPlanPrintsAsAScenarioThatGivesItBack(@ForAll("plans") ClusterPlan plan) {
        ClusterPlan read = ClusterPlan.parse(plan.toString());

        assertThat(read.spec()).isEqualTo(plan.spec());
        assertThat(read.events()).isEqualTo(plan.events());
    }

    @Property(tries = 15, seed = "1")
    void aDamagedNodeStillHasItsAdapters(
            @ForAll(supplier = Clusters.DamagedNodes.class) ClusterPlan plan, TestNode node) {
        assertThat(node.cluster().fired()).isEqualTo(plan.events()).isNotEmpty();
        assertThat(node.path("/sys/class/infiniband")).isNotEmptyDirectory();
    }

    @Property(tries = 100, seed = "1")
    void everyFabricCarriesTraffic(@ForAll(supplier = Clusters.Fabrics.class) ClusterPlan plan, TestCluster cluster) {
        Traffic traffic = new Traffic(Connection.between(
                cluster.node().open(),
                cluster.node(plan.spec().nodes().getLast().name()).open()));

        traffic.send(5000);

        assertThat(traffic.succeeded()).isOne();
    }

    @Property(tries = 50, seed = "1")
    void aChainMeetsNoErrorWithoutAFault(@ForAll("chains") ActionChain<Traffic> chain) {
        assertThat(chain.run().errors()).isEmpty();
    }

    @Property(tries = 500, seed = "1")
    void dataArrivesIntactOrAnErrorIsReported(
            @ForAll("faultyFabrics") ClusterPlan plan,
            @ForAll("steps") List<Consumer<Traffic>> steps,
            TestCluster cluster) {
        Traffic traffic;
        try {
            traffic = new Traffic(Connection.in(cluster));
        } catch (ErrnoException reported) {
            assertThat(cluster.fired()).isNotEmpty();
            return;
        }
        steps.forEach(step -> step.accept(traffic));
    }
}
