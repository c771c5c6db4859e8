package io.fauxbric.verbs.device;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Counter;
import io.fauxbric.verbs.Completion.Status;
import io.fauxbric.verbs.Freedom;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.Sge;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** How long work takes on virtual time, and the faults that are given to single requests. */
class TimingTest extends TwoSides {
    /** 4xHDR moves 25 bytes in a nanosecond, and ConnectX-6 takes about a microsecond for a small message. */
    @ParameterizedTest
    @ValueSource(ints = {8, 65_536})
    void aMessageTakesItsBytesAtTheLinksRateAndAboutAMicrosecond(int bytes) {
        start();
        a.context.sleep(Duration.ofMillis(1));
        a.write(b, bytes);

        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        assertThat(cluster.clock().nanos() - 1_000_000 - bytes / 25).isBetween(1000L, 1500L);
    }

    @Test
    void aPollingLoopMakesProgress() {
        start();
        a.write(b, 8);

        assertThat(Stream.generate(a.cq::poll).limit(5).flatMap(Optional::stream))
                .hasSize(1);
    }

    /** Eight tries of 4.096 µs times 2^14 last 537 ms, and the acknowledgement is delayed as long as the request. */
    @ParameterizedTest
    @CsvSource({"5, SUCCESS", "260, SUCCESS", "270, RETRY_EXCEEDED"})
    void aRoundTripMustFitIntoTheRetries(long millis, Status expected) {
        start("link delay node1/mlx5_0/1 " + millis + "ms");
        a.memory.fill((byte) 7);
        a.write(b, 1);

        assertThat(a.status()).isEqualTo(expected);
        assertThat(cluster.clock().nanos() / 1_000_000).isGreaterThanOrEqualTo(millis);
        assertThat(b.memory.get(JAVA_BYTE, 0)).isEqualTo((byte) 7);
    }

    @Test
    void lateDmaReadsSomeBuffersLongAfterTheirPost() {
        start(QpType.RC, Freedom.LATE_DMA);
        List<Long> nanos = new ArrayList<>();
        for (int i = 0; i < 40; i++) {
            long posted = cluster.clock().nanos();
            a.write(b, 8);
            assertThat(a.status()).isEqualTo(Status.SUCCESS);
            nanos.add(cluster.clock().nanos() - posted);
        }
        assertThat(nanos)
                .anyMatch(each -> each < 2000)
                .anyMatch(each -> each > 50_000)
                .allMatch(each -> each < 202_000);
    }

    @Test
    void theChosenSendFailsInPlaceOfRunning() {
        start("complete 2nd send on node1/mlx5_0 with REM_OP_ERR");
        a.write(b, 8);
        a.write(b, 8);

        assertThat(List.of(a.status(), a.status())).containsExactly(Status.SUCCESS, Status.REMOTE_OPERATION_ERROR);
        assertThat(b.count(Counter.RX_WRITE_REQUESTS)).isEqualTo(1);
    }

    @Test
    void onlyAWriteThatTakesAReceiveCountsAsOne() {
        start("complete 1st receive on node2/mlx5_0 with LOC_PROT_ERR");
        b.receive(1, 8);
        a.write(b, 8);
        a.qp.post(SendRequest.write(2, b.region.remote(0), a.region.slice(0, 8)).withImmediate(0));

        assertThat(List.of(a.status(), a.status(), b.status()))
                .containsExactly(Status.SUCCESS, Status.REMOTE_OPERATION_ERROR, Status.LOCAL_PROTECTION_ERROR);
    }

    @Test
    void aRequestIsJudgedOnceHoweverOftenItIsTried() {
        start("link drop node1/mlx5_0/1 2 packets", "complete 2nd send on node1/mlx5_0 with REM_OP_ERR");
        a.write(b, 8);

        assertThat(a.status()).isEqualTo(Status.SUCCESS);
    }

    @Test
    void aFailureOvertakesNoDelayedCompletion() {
        start(QpType.RC, Freedom.DELAYED_COMPLETIONS);
        IntStream.range(0, 8).forEach(_ -> a.write(b, 8));
        a.qp.post(SendRequest.send(1, new Sge(0, 8, 0)));

        assertThat(Stream.generate(a::status).limit(8)).containsOnly(Status.SUCCESS);
        assertThat(a.status()).isEqualTo(Status.LOCAL_PROTECTION_ERROR);
    }
}
