package example;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.testkit.Connection;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.TestNode;
import io.fauxbric.testkit.junit.DeviceTest;
import io.fauxbric.testkit.junit.OnNode;
import io.fauxbric.testkit.junit.WithCluster;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.VerbsContext;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@WithCluster("pair")
class JunitTest {
    @Test
    void ibstatShowsAPulledCable(TestCluster cluster, TestNode node) {
        assertThat(node.run("ibstat").stdout()).contains("State: Active");

        cluster.apply("link down node1/mlx5_0/1");

        assertThat(node.run("ibstat").stdout()).contains("State: Down");
    }

    @Test
    @WithCluster(value = "pair:connectx-3", events = "at 1h link down node2/mlx4_0/1")
    void sysfsFollowsVirtualTime(TestCluster cluster, @OnNode("node2") TestNode node) {
        assertThat(node.path("/sys/class/infiniband/mlx4_0/ports/1/state")).hasContent("4: ACTIVE");

        cluster.advance(Duration.ofHours(1));

        assertThat(node.path("/sys/class/infiniband/mlx4_0/ports/1/state")).hasContent("1: DOWN");
    }

    @DeviceTest
    void aMessageArrivesHereAndOnHardware(VerbsContext device) {
        Connection loopback = Connection.between(device, device);
        loopback.client().memory().setString(0, "hello");

        loopback.server().postReceive(1, 0, 64);
        loopback.client().postSend(2, 0, 6);

        assertThat(loopback.server().await().status()).isEqualTo(Completion.Status.SUCCESS);
        assertThat(loopback.server().memory().getString(0)).isEqualTo("hello");
    }
}
