package io.fauxbric.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.testkit.junit.WithCluster;
import java.time.Duration;
import org.junit.jupiter.api.Test;

@WithCluster
class ProgramsTest {
    @Test
    void wordsStayWords(TestNode node) {
        assertThat(node.run("printf", "%s|", "$HOME", "a b", "';").stdout()).isEqualTo("$HOME|a b|';|");
        assertThat(node.run("no-such-program").status()).isEqualTo(127);
    }

    @Test
    void aProgramJoinsTheClusterThatJavaHasBeenUsing(TestCluster cluster, TestNode node) {
        Traffic traffic = new Traffic(Connection.in(cluster));
        traffic.send(8);
        cluster.apply("at 1h link down node1/mlx5_0/1");

        assertThat(node.shell("cat /sys/class/infiniband/*/ports/1/counters/port_xmit_packets")
                        .stdout())
                .isEqualTo("1\n");
        traffic.send(8);
        cluster.advance(Duration.ofHours(1));

        assertThat(traffic.succeeded()).isEqualTo(2);
        assertThat(node.shell("cat /sys/class/infiniband/*/ports/1/state").stdout())
                .isEqualTo("1: DOWN\n");
    }

    @Test
    void aWaitThatFailsShowsTheOutput(TestNode node) {
        Program stuck = node.start("sh", "-c", "echo begun; sleep 600").awaitOutput("begun");

        assertThatThrownBy(() -> stuck.await(Duration.ofMillis(1))).hasMessageContainingAll("still runs", "begun");
        assertThatThrownBy(node.start("true")::awaitListening)
                .hasMessageContaining("exited with 0, and did not listen");
    }

    @Test
    void closingEndsEvenWhatAShellLeftBehind() throws Exception {
        ProcessHandle orphan;
        try (TestCluster cluster = TestCluster.start()) {
            Outcome shell = cluster.node().shell("(ibv_asyncwatch & echo $! >&2) | head -1");
            orphan = ProcessHandle.of(Long.parseLong(shell.stderr().strip())).orElseThrow();
            assertThat(orphan.info().command()).isPresent();
        }

        // Where nothing reaps orphans it stays as a zombie, which has no command.
        for (int look = 0; look < 6000 && orphan.info().command().isPresent(); look++) {
            Thread.sleep(10);
        }
        assertThat(orphan.info().command()).isEmpty();
    }

    @Test
    void receivesAndPollsOfARealProgramCanBeFailed(TestCluster cluster, TestNode node) {
        cluster.apply("fail 3rd post_recv on node1/mlx5_0 with ENOMEM");
        assertThat(node.run("ibv_rc_pingpong").stderr()).contains("Couldn't post receive (2)");

        cluster.apply("fail 5th post_srq_recv on node1/mlx5_0 with ENOMEM");
        assertThat(node.run("ibv_srq_pingpong").stderr()).contains("Couldn't post receive (4)");

        cluster.apply("fail 2nd poll_cq on node1/mlx5_0 with EIO");
        cluster.node("node2").start("ibv_rc_pingpong").awaitListening();
        assertThat(node.run("ibv_rc_pingpong", "node2").stderr()).contains("poll CQ failed -5");
    }
}
