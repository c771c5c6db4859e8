package example;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.testkit.Connection;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.TestNode;
import io.fauxbric.testkit.junit.WithCluster;
import io.fauxbric.verbs.Completion;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FaultsTest {
    @Test
    @WithCluster(events = "complete 2nd send on node1/mlx5_0 with REM_ACCESS_ERR")
    void anErrorFlushesWhatFollowsIt(TestCluster cluster) {
        Connection connection = Connection.in(cluster);
        for (int id = 0; id < 3; id++) {
            connection.server().postReceive(id, 0, 8);
            connection.client().postSend(id, 0, 8);
        }

        assertThat(Stream.generate(connection.client()::await).limit(3).map(Completion::status))
                .containsExactly(
                        Completion.Status.SUCCESS, Completion.Status.REMOTE_ACCESS_ERROR, Completion.Status.FLUSHED);
    }

    @Test
    @WithCluster(events = "fail 1st reg_mr on node1/mlx5_0 with ENOMEM")
    void aRealProgramReportsAFailedCall(TestNode node) {
        assertThat(node.run("ibv_rc_pingpong").stderr()).contains("Couldn't register MR");
    }
}
