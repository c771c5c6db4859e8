package io.fauxbric.testkit.junit;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.Connection;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.TestNode;
import io.fauxbric.testkit.Traffic;
import io.fauxbric.verbs.VerbsContext;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Events;

/** Runs small test classes, and looks at how they end. */
class ClusterExtensionTest {
    private static Events run(Class<?> tests) {
        return EngineTestKit.engine("junit-jupiter")
                .selectors(DiscoverySelectors.selectClass(tests))
                .configurationParameter("junit.jupiter.execution.parallel.enabled", "true")
                .configurationParameter("junit.jupiter.execution.parallel.mode.default", "concurrent")
                .execute()
                .testEvents();
    }

    private static Throwable failure(Class<?> tests) {
        return run(tests).failed().stream()
                .findFirst()
                .orElseThrow()
                .getRequiredPayload(TestExecutionResult.class)
                .getThrowable()
                .orElseThrow();
    }

    static class Failing {
        @Test
        @WithCluster(
                seed = 7,
                events = {"fail 1st reg_mr on node1/mlx5_0 with ENOMEM", "at 1h link down switch1/1"})
        void connects(TestCluster cluster) {
            Connection.in(cluster);
        }
    }

    @Test
    void aFailureExplainsItself() {
        Throwable failure = failure(Failing.class);

        assertThat(failure).isInstanceOf(ErrnoException.class);
        assertThat(failure.getSuppressed())
                .singleElement()
                .asString()
                .containsSubsequence(
                        "seed 7",
                        "events that fired:",
                        "fail 1st reg_mr",
                        "events that did not fire:",
                        "at 1h",
                        "node1/mlx5_0 reg_mr bytes 65536",
                        "fauxbric run --seed 7 -s pair --event 'fail 1st",
                        "Failing#connects' -Dfauxbric.seed=7");
    }

    static class Idle {
        @Test
        @WithCluster(events = "at 1h link down switch1/1")
        void asksForNothing() {}
    }

    @Test
    void aFaultThatNeverFiredFailsAPassingTest() {
        assertThat(failure(Idle.class)).hasMessageContaining("never fired");
    }

    static class Parallel {
        @RegisterExtension
        static final ClusterExtension CLUSTER = ClusterExtension.of(ClusterPlan.of("star:3"));

        @RepeatedTest(6)
        void removesAnAdapter(TestCluster cluster, @OnNode("node3") TestNode node) {
            assertThat(node.run("ls", "/sys/class/infiniband").stdout()).isEqualTo("mlx5_0\n");
            cluster.apply("device remove node3/mlx5_0");
            assertThat(node.run("ls", "/sys/class/infiniband").stdout()).isEmpty();
        }
    }

    @Test
    void parallelTestsDoNotSeeEachOther() {
        run(Parallel.class).assertStatistics(tests -> tests.succeeded(6));
    }

    static class OnBoth {
        @DeviceTest
        void writes(VerbsContext device) {
            Traffic traffic = new Traffic(Connection.between(device, device));
            traffic.write(5000);
            assertThat(traffic.succeeded()).isOne();
        }

        public static void main(String[] arguments) {
            Events tests = run(OnBoth.class);
            System.out.println("succeeded " + tests.succeeded().count());
            tests.skipped().stream().forEach(test -> System.out.println(test.getRequiredPayload(String.class)));
        }
    }

    /** To a JVM on a node, the node's adapter is the real device. */
    @Test
    @WithCluster("pair:roce")
    void aDeviceTestRunsThroughLibibverbsOrSaysWhyNot(TestCluster cluster, TestNode node) {
        assertThat(node.runJava(OnBoth.class).assertSuccess().stdout()).isEqualTo("succeeded 2\n");

        cluster.apply("link down node1/mlx5_0/1");

        assertThat(node.runJava(OnBoth.class).stdout())
                .isEqualTo("succeeded 1\nno real device: port 1 is active on none of [mlx5_0]\n");
    }
}
