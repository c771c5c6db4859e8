import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.TestNode;
import io.fauxbric.testkit.junit.WithCluster;
import org.junit.jupiter.api.Test;

@WithCluster("pair")
class PulledCableTest {
    @Test
    void thePortGoesDown(TestCluster cluster, TestNode node) {
        assertThat(node.run("ibv_devinfo").stdout()).contains("PORT_ACTIVE");

        cluster.apply("link down node1/mlx5_0/1");

        assertThat(node.run("ibv_devinfo").stdout()).contains("PORT_DOWN");
    }
}
