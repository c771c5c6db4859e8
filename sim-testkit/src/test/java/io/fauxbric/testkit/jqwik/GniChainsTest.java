package io.fauxbric.testkit.jqwik;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.Generation;
import io.fauxbric.gni.Post;
import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.GniTraffic;
import io.fauxbric.testkit.TestCluster;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.ActionChain;

class GniChainsTest {
    @Provide
    Arbitrary<ActionChain<GniTraffic>> chains() {
        return Arbitraries.of(Generation.class)
                .flatMap(generation ->
                        GniChains.on(generation, () -> GniTraffic.in(TestCluster.start("pair:" + generation))));
    }

    @Provide
    Arbitrary<ClusterPlan> machines() {
        return Arbitraries.of(Generation.class).flatMap(GniChains::machines);
    }

    @Provide
    Arbitrary<List<Consumer<GniTraffic>>> steps() {
        return GniChains.actions(Generation.GEMINI).list().ofMaxSize(20);
    }

    @Property(tries = 50, seed = "1")
    void aChainMeetsNoErrorWithoutAFault(@ForAll("chains") ActionChain<GniTraffic> chain) {
        assertThat(chain.run().errors()).isEmpty();
    }

    @Property(tries = 50, seed = "1")
    void lostPacketsGiveOnlyRecoverableErrors(
            @ForAll("machines") ClusterPlan plan, @ForAll("steps") List<Consumer<GniTraffic>> steps) {
        try (TestCluster cluster = plan.start()) {
            GniTraffic traffic = GniTraffic.in(cluster);
            cluster.apply("link loss node2/kgni0/1 5%");
            steps.forEach(step -> step.accept(traffic));
            IntStream.range(0, 4).forEach(_ -> traffic.move(Post.Type.RDMA_PUT, GniTraffic.LONGEST_POST));
            assertThat(traffic.errors()).isNotEmpty().allMatch(CqEvent::recoverable);
        }
    }
}
