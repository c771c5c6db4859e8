package io.fauxbric.checks.gni;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.time.Clock;
import io.fauxbric.gni.Generation;
import io.fauxbric.gni.device.GniCluster;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class GniCheckTest {
    @Property(tries = 20, seed = "1")
    void theModelPassesEveryCaseUnderAnySeed(@ForAll long seed, @ForAll Generation generation) {
        for (Case each : Case.all()) {
            GniCluster gni = new GniCluster(
                    new Cluster(Scenarios.load("pair:" + generation).cluster(), Clock.virtual(), seed));
            assertThat(each.run(gni.open("node1"), gni.open("node2")))
                    .as(each.name())
                    .isEmpty();
        }
    }

    @Test
    void aCaseFailsOnADeviceThatBreaksItsRule() {
        Cluster cluster = new Cluster(Scenarios.load("pair:aries").cluster());
        new EventSchedule(cluster).add(Event.parse("link down node2/kgni0/1"));
        GniCluster gni = new GniCluster(cluster);
        assertThat(PostCases.ALL.getFirst().run(gni.open("node1"), gni.open("node2")))
                .contains("the completion is TRANSACTION_ERROR, not SUCCESS");
    }

    @Test
    void ourLibraryPassesEveryCase() throws IOException, InterruptedException {
        GniResult.Target target = GniCheck.throughBridge("aries");
        assertThat(target.failures()).isEmpty();
        assertThat(target.cases()).isEqualTo(Case.all().size());
    }
}
