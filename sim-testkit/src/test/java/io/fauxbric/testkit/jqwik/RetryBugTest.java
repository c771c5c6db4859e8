package io.fauxbric.testkit.jqwik;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.Connection;
import io.fauxbric.testkit.TestCluster;
import io.fauxbric.verbs.Completion;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.PerProperty;
import net.jqwik.api.lifecycle.PropertyExecutionResult;

/** A client that reconnects and sends again after an error must deliver each message exactly once. */
@FreshCluster
class RetryBugTest {
    private static final int SEQUENCE_BYTES = Integer.BYTES;

    @Provide
    Arbitrary<ClusterPlan> plans() {
        return FaultSchedules.on(
                ClusterPlan.of(),
                FaultSchedules.Kind.DROP,
                FaultSchedules.Kind.DELAY,
                FaultSchedules.Kind.FAILED_REQUEST,
                FaultSchedules.Kind.FLAP);
    }

    @Provide
    Arbitrary<List<Integer>> lengths() {
        return Arbitraries.integers().between(0, 5000).list().ofMaxSize(10);
    }

    /** The planted bug takes a failed send for one that did not arrive. It may have, with only its acknowledgement lost. */
    private static List<Integer> deliver(Connection connection, List<Integer> lengths, boolean plantedBug) {
        List<Integer> delivered = new ArrayList<>();
        for (int next = 0; next < lengths.size(); ) {
            connection.client().memory().set(JAVA_INT, 0, next);
            connection.server().postReceive(next, 0, Connection.BUFFER_BYTES);
            connection.client().postSend(next, 0, SEQUENCE_BYTES + lengths.get(next));
            boolean acknowledged = connection.client().await().status() == Completion.Status.SUCCESS;
            connection
                    .server()
                    .cq()
                    .poll()
                    .filter(received -> received.status() == Completion.Status.SUCCESS)
                    .filter(_ -> plantedBug || connection.server().memory().get(JAVA_INT, 0) == delivered.size())
                    .ifPresent(received -> delivered.add(received.bytes() - SEQUENCE_BYTES));
            if (acknowledged) {
                next++;
            } else {
                connection.reconnect();
            }
        }
        return delivered;
    }

    @Property(tries = 500, seed = "1")
    void theCorrectClientPasses(
            @ForAll("plans") ClusterPlan plan, @ForAll("lengths") List<Integer> lengths, TestCluster cluster) {
        assertThat(deliver(Connection.in(cluster), lengths, false)).isEqualTo(lengths);
    }

    @Property(seed = "1")
    @PerProperty(ShrinksToOneOfEach.class)
    void thePlantedBugShrinksToOneMessageAndOneFault(
            @ForAll("plans") ClusterPlan plan, @ForAll("lengths") List<Integer> lengths, TestCluster cluster) {
        assertThat(deliver(Connection.in(cluster), lengths, true)).isEqualTo(lengths);
    }

    static final class ShrinksToOneOfEach implements PerProperty.Lifecycle {
        @Override
        public void onSuccess() {
            throw new AssertionError("the planted bug was not found");
        }

        @Override
        public PropertyExecutionResult onFailure(PropertyExecutionResult result) {
            List<Object> sample = result.falsifiedParameters().orElseThrow();

            assertThat(((ClusterPlan) sample.get(0)).events()).hasSize(1);
            assertThat((List<?>) sample.get(1)).hasSize(1);
            assertThat(result.throwable().orElseThrow().getSuppressed())
                    .singleElement()
                    .asString()
                    .contains("events that fired", "RETRY_EXCEEDED");
            return result.mapToSuccessful();
        }
    }
}
