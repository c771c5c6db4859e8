package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Counter;
import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.Outcome;
import io.fauxbric.testkit.Program;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.TestNode;
import io.fauxbric.testkit.jqwik.FaultSchedules;
import io.fauxbric.testkit.jqwik.FreshCluster;
import io.fauxbric.testkit.jqwik.VerbsChains;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.statistics.Statistics;
import net.jqwik.api.statistics.StatisticsReport;

/** The real libfabric and UCX, under generated messages and faults: data arrives intact, or an error is reported. */
@FreshCluster
class MiddlewareUnderFaultsTest {
    private static final int REPORTED_ERROR = 3;
    private static final int ABORTED = 128 + 6;
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    @Provide
    Arbitrary<ClusterPlan> plans() {
        return Arbitraries.of("pair", "pair:roce").flatMap(name -> FaultSchedules.on(ClusterPlan.of(name)));
    }

    @Provide
    Arbitrary<List<Integer>> lengths() {
        return Arbitraries.oneOf(VerbsChains.lengths(), Arbitraries.integers().between(0, 1 << 20))
                .list()
                .ofMinSize(1)
                .ofMaxSize(12);
    }

    @StatisticsReport(onFailureOnly = true)
    @Property(tries = 10, seed = "1", shrinking = ShrinkingMode.OFF)
    void libfabric(@ForAll("plans") ClusterPlan plan, @ForAll("lengths") List<Integer> lengths, TestCluster cluster) {
        exchange(cluster, Programs.build("fabric_messages", "-lfabric"), Map.of("FI_PROVIDER", "verbs"), lengths);
    }

    @StatisticsReport(onFailureOnly = true)
    @Property(tries = 10, seed = "1", shrinking = ShrinkingMode.OFF)
    void ucx(@ForAll("plans") ClusterPlan plan, @ForAll("lengths") List<Integer> lengths, TestCluster cluster) {
        // UCX times its datagrams by the host's clock, and gives up after five minutes by default.
        Map<String, String> settings = Map.of(
                "UCX_TLS",
                "rc_verbs,ud_verbs",
                "UCX_UD_VERBS_TIMEOUT",
                "2s",
                "UCX_KEEPALIVE_INTERVAL",
                "200ms",
                "UCX_HANDLE_ERRORS",
                "none");
        exchange(cluster, Programs.build("ucx_messages", "-lucp", "-lucs"), settings, lengths);
    }

    private static void exchange(
            TestCluster cluster, String program, Map<String, String> settings, List<Integer> lengths) {
        TestNode far = cluster.node("node2");
        String address = far.spec()
                .adapters()
                .getFirst()
                .ports()
                .getFirst()
                .netdev()
                .orElseThrow()
                .addresses()
                .getFirst()
                .address()
                .getHostAddress();
        BiFunction<TestNode, List<String>, Program> start = (node, role) -> {
            ProcessBuilder builder =
                    new ProcessBuilder(Programs.FOLDER.resolve(program).toString());
            builder.command().addAll(role);
            lengths.forEach(length -> builder.command().add(length.toString()));
            builder.environment().putAll(settings);
            return node.start(builder);
        };
        List<Program> both = new ArrayList<>(List.of(start.apply(far, List.of("receive", address))));
        Pattern ready = Pattern.compile("ready (\\S+)\n");
        Program receiver = both.getFirst();
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        while (both.stream().allMatch(Program::isRunning) && !receiver.stdout().contains("intact")) {
            Matcher announced = ready.matcher(receiver.stdout());
            if (both.size() == 1 && announced.find()) {
                both.add(start.apply(cluster.node("node1"), List.of("send", announced.group(1))));
            }
            if (System.nanoTime() > deadline) {
                throw new AssertionError("neither the data nor an error came: "
                        + both.stream().map(Program::kill).toList());
            }
            LockSupport.parkNanos(Duration.ofMillis(5).toNanos());
            // The transport's retries take many seconds, which need not be sat through.
            cluster.advance(cluster.fired().isEmpty() ? Duration.ZERO : Duration.ofMillis(100));
        }

        List<Outcome> ended = both.stream()
                .filter(each -> !each.isRunning())
                .map(Program::await)
                .toList();
        assertThat(ended).allMatch(MiddlewareUnderFaultsTest::reportsAnError, "reported an error");
        if (ended.isEmpty()) {
            assertThat(4 * cluster.counter("node2/mlx5_0/1", Counter.PORT_RCV_DATA))
                    .as("bytes on the simulated port")
                    .isGreaterThanOrEqualTo(
                            lengths.stream().mapToLong(Integer::longValue).sum());
        } else {
            assertThat(cluster.fired()).as("the fault behind %s", ended).isNotEmpty();
        }
        Statistics.collect(
                cluster.fired().isEmpty() ? "no fault" : ended.isEmpty() ? "intact despite a fault" : "error");
        Statistics.coverage(drawn -> {
            drawn.check("intact despite a fault").count(count -> count > 0);
            drawn.check("error").count(count -> count > 0);
        });
    }

    /** UCX takes some errors for fatal: it says which, and aborts. */
    private static boolean reportsAnError(Outcome outcome) {
        return outcome.status() == REPORTED_ERROR
                || (outcome.status() == ABORTED && outcome.stderr().matches("(?s).*\\w\\.c:\\d+ .*"));
    }
}
