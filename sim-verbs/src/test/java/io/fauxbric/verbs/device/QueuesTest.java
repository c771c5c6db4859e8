package io.fauxbric.verbs.device;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion.Status;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.Sge;
import io.fauxbric.verbs.SharedReceiveQueue;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Queues at their limits. */
class QueuesTest extends TwoSides {
    @Test
    void aSendsSlotIsFreeOnlyOnceItsCompletionHasBeenPolled() {
        start();
        for (int round = 0; round < 3; round++) {
            IntStream.range(0, round == 0 ? a.qp.capacity().sendRequests() : 1).forEach(_ -> a.write(b, 8));
            a.context.sleep(Side.LONG);

            assertRefused(Errno.ENOMEM, () -> a.write(b, 8));
            assertThat(a.status()).isEqualTo(Status.SUCCESS);
        }
    }

    @Test
    void inlineDataMayFillItsRoom() {
        start();
        int room = a.qp.capacity().inlineBytes();
        SendRequest write = SendRequest.write(1, b.region.remote(0));

        assertRefused(Errno.EINVAL, () -> a.qp.post(write.withInline(a.memory.asSlice(0, room + 1L))));
        a.qp.post(write.withInline(a.memory.asSlice(0, room)));

        assertThat(a.completion().bytes()).isEqualTo(room);
    }

    /** By the specification, a queue pair whose completion is lost gets a catastrophic error of its own. */
    @Test
    void aReceiveThatOverrunsItsQueueFailsTheQp() {
        start();
        b.cq.resize(1);
        for (int i = 0; i < 2; i++) {
            b.receive(i, 8);
            a.qp.post(SendRequest.send(i));
        }

        assertThat(b.context.awaitEvent(Side.LONG).orElseThrow().type()).isEqualTo(AsyncEvent.Type.CQ_ERR);
        assertThat(b.context.awaitEvent(Side.LONG)).contains(new AsyncEvent(AsyncEvent.Type.QP_FATAL, b.qp.number()));
    }

    @Test
    void aCompletionQueueShrinksToWhatItHolds() {
        start();
        IntStream.range(0, 3).forEach(_ -> a.write(b, 8));
        a.context.sleep(Side.LONG);

        assertRefused(Errno.EINVAL, () -> a.cq.resize(2));
        a.cq.resize(3);

        assertThat(List.of(a.status(), a.status(), a.status())).containsOnly(Status.SUCCESS);
    }

    @Test
    void aDestroyedCompletionQueueCannotBePolled() {
        start();
        a.qp.close();
        a.cq.close();

        assertRefused(Errno.EINVAL, a.cq::poll);
    }

    /** Soft-RoCE's {@code rxe_srq_chk_attr}. */
    @Test
    void aSharedQueuesLimitMayBeItsSize() {
        start();
        SharedReceiveQueue srq = a.pd.createSrq(7, 1);

        srq.arm(srq.capacity());

        assertRefused(Errno.EINVAL, () -> srq.arm(srq.capacity() + 1));
        assertThat(srq.limit()).isEqualTo(srq.capacity());
    }

    /** A receive's later buffers and a request's empty ones are never touched, so their keys do not matter. */
    @Test
    void onlyTheBuffersThatTakeDataAreChecked() {
        start();
        Sge wrong = new Sge(0, 8, 0);
        b.qp.post(ReceiveRequest.of(1, b.region.slice(0, 8), wrong));

        a.qp.post(SendRequest.send(1, new Sge(0, 0, 0), a.region.slice(0, 8)));

        assertThat(List.of(a.status(), b.status())).containsOnly(Status.SUCCESS);
    }

    /** The immediate value comes with the last packet, so the packets before it have landed by the RNR NAK. */
    @Test
    void aWriteThatFindsNoReceiveHasWrittenAllButItsLastPacket() {
        start();
        a.memory.fill((byte) 7);

        a.qp.post(SendRequest.write(1, b.region.remote(0), a.region.slice(0, 1500), a.region.slice(0, 1500))
                .withImmediate(0));

        assertThat(a.cq.await(Duration.ofMillis(10))).isEmpty();
        assertThat(b.memory.mismatch(a.memory)).isEqualTo(2048);
    }

    /** Linux commit ed23a727 says which adapters do so; their arming doorbell carries the consumer index. */
    @ParameterizedTest
    @CsvSource({
        "true, false, false, true",
        "true, true, false, false",
        "true, true, true, true",
        "false, false, true, false"
    })
    void armingNotifiesOfUnpolledCompletionsOnMellanoxAlone(
            boolean mellanox, boolean solicitedOnly, boolean solicited, boolean notified) {
        start(ClusterSpec.pair(USUAL.with("notifies_of_unpolled", String.valueOf(mellanox))), QpType.RC);
        b.receive(1, 8);
        b.receive(2, 8);
        a.qp.post(solicited ? SendRequest.send(1).solicited() : SendRequest.send(1));
        a.qp.post(SendRequest.send(2));
        a.context.sleep(Side.LONG);

        b.cq.arm(solicitedOnly);
        assertThat(b.cq.awaitNotification(Side.LONG)).isEqualTo(notified);
        // perftest arms again before it polls, and counts on no second event for the same completions.
        b.cq.arm(solicitedOnly);
        assertThat(b.cq.awaitNotification(Side.LONG)).isFalse();

        assertThat(b.cq.poll()).isPresent();
        assertThat(b.cq.poll()).isPresent();
        b.cq.arm(solicitedOnly);
        assertThat(b.cq.awaitNotification(Side.LONG)).isFalse();
    }
}
