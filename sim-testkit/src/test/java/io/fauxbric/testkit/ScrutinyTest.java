package io.fauxbric.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.verbs.Freedom;
import io.fauxbric.verbs.Rule;
import java.util.EnumSet;
import org.junit.jupiter.api.Test;

class ScrutinyTest {
    @Test
    void aMisuseFailsTheTestAndSaysHowToRunItAgain() {
        ClusterPlan plan = ClusterPlan.of("pair")
                .withStrict(Rule.all())
                .withChaos(EnumSet.complementOf(EnumSet.of(Freedom.REORDERING)))
                .withSeed(3);
        assertThatThrownBy(() -> plan.run(cluster -> {
                    Endpoint client = Connection.in(cluster).client();
                    client.postSend(7, 0, 64);
                    client.region().close();
                }))
                .hasMessageContaining("deregistered: the Java program on node1/mlx5_0")
                .hasMessageContaining("fauxbric run --seed 3 --strict --chaos --except reordering -s pair");
    }
}
