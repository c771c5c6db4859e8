package io.fauxbric.verbs.device;

import static io.fauxbric.verbs.QpAttributes.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Counter;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.verbs.Completion.Status;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.RemoteAddress;
import io.fauxbric.verbs.SendRequest;
import java.util.EnumSet;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What each outcome adds to mlx5's {@code hw_counters} and to PortInfo's violation counters, and to no other. */
class CountersTest extends TwoSides {
    private static Map<Counter, Long> counted(Side side) {
        return EnumSet.range(Counter.PKEY_VIOLATIONS, Counter.REQ_RNR_RETRIES_EXCEEDED).stream()
                .filter(counter -> side.count(counter) != 0)
                .collect(Collectors.toMap(counter -> counter, side::count));
    }

    @Test
    void requestsAreCountedWhereTheyArrive() {
        start();
        a.write(b, 8);
        a.qp.post(SendRequest.read(2, b.region.remote(0), a.region.slice(0, 8)));
        a.qp.post(SendRequest.fetchAdd(3, b.region.remote(0), 1, a.region.slice(0, 8)));
        a.context.sleep(Side.LONG);

        assertThat(counted(a)).isEmpty();
        assertThat(counted(b))
                .isEqualTo(Map.of(
                        Counter.RX_WRITE_REQUESTS, 1L, Counter.RX_READ_REQUESTS, 1L, Counter.RX_ATOMIC_REQUESTS, 1L));
    }

    /** LRH, BTH and ICRC are 24 bytes; by Linux's {@code rxe_opcode.c}, middle packets have no AETH. */
    @ParameterizedTest
    @CsvSource({"1, 1", "2, 2", "3, 2"})
    void aReadResponseIsCountedWithItsHeaders(int packets, int acknowledgements) {
        start();
        int bytes = packets * QpAttribute.mtuBytes(a.qp.query().get(QpAttribute.PATH_MTU));
        a.qp.post(SendRequest.read(1, b.region.remote(0), a.region.slice(0, bytes)));
        a.context.sleep(Side.LONG);

        assertThat(4 * a.count(Counter.PORT_RCV_DATA)).isEqualTo(bytes + 24 * packets + 4 * acknowledgements);
    }

    /** With an immediate value, the error also uses up a receive. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWrongKeyFailsOneRequestAndFlushesTheRest(boolean immediate) {
        start();
        b.receive(1, 8);
        b.receive(2, 8);
        SendRequest wrong =
                SendRequest.write(1, new RemoteAddress(0, b.region.remoteKey() + 0x100), a.region.slice(0, 8));
        a.qp.post(immediate ? wrong.withImmediate(0) : wrong);
        a.write(b, 8);
        a.context.sleep(Side.LONG);

        assertThat(counted(a))
                .isEqualTo(Map.of(
                        Counter.REQ_REMOTE_ACCESS_ERRORS,
                        1L,
                        Counter.REQ_CQE_ERROR,
                        2L,
                        Counter.REQ_CQE_FLUSH_ERROR,
                        1L));
        assertThat(counted(b))
                .isEqualTo(Map.of(
                        Counter.RESP_REMOTE_ACCESS_ERRORS,
                        1L,
                        Counter.RESP_CQE_ERROR,
                        2L,
                        Counter.RESP_CQE_FLUSH_ERROR,
                        immediate ? 1L : 2L));
    }

    @Test
    void aShortReceiveIsAnInvalidRequest() {
        start();
        b.receive(1, 7);
        a.qp.post(SendRequest.send(1, a.region.slice(0, 8)));
        a.context.sleep(Side.LONG);

        assertThat(counted(a)).isEqualTo(Map.of(Counter.REQ_REMOTE_INVALID_REQUEST, 1L, Counter.REQ_CQE_ERROR, 1L));
        assertThat(counted(b)).isEqualTo(Map.of(Counter.RESP_LOCAL_LENGTH_ERROR, 1L, Counter.RESP_CQE_ERROR, 1L));
    }

    @Test
    void twoRnrRetriesMakeThreeTries() {
        open(ClusterSpec.pair(USUAL), QpType.RC);
        a.connect(b, NONE, NONE.with(QpAttribute.RNR_RETRY, 2));
        b.connect(a);
        a.qp.post(SendRequest.send(1, a.region.slice(0, 8)));

        assertThat(a.status()).isEqualTo(Status.RNR_RETRY_EXCEEDED);
        assertThat(counted(a))
                .isEqualTo(Map.of(
                        Counter.RNR_NAK_RETRY_ERR,
                        3L,
                        Counter.REQ_RNR_RETRIES_EXCEEDED,
                        1L,
                        Counter.REQ_CQE_ERROR,
                        1L));
        assertThat(counted(b)).isEqualTo(Map.of(Counter.OUT_OF_BUFFER, 3L));
    }

    /** By the specification, the 2^23 numbers before the expected one are duplicates, and the others but itself are errors. */
    @ParameterizedTest
    @CsvSource({
        "1, OUT_OF_SEQUENCE, 8",
        "0x7fffff, OUT_OF_SEQUENCE, 8",
        "0x800000, DUPLICATE_REQUEST, 1",
        "0xffffff, DUPLICATE_REQUEST, 1"
    })
    void halfOfTheSequenceNumbersAreOld(int psn, Counter counter, long times) {
        open(ClusterSpec.pair(USUAL), QpType.RC);
        a.connect(b, NONE, NONE.with(QpAttribute.SQ_PSN, psn));
        b.connect(a);
        a.write(b, 8);
        a.context.sleep(Side.LONG);

        assertThat(counted(b)).isEqualTo(Map.of(counter, times));
    }

    @Test
    void aDatagramWithAWrongKeyIsAViolation() {
        start(QpType.UD);
        b.receive(1, 48);
        a.qp.post(SendRequest.send(1).to(a.pd.createAh(b.address()), b.qp.number(), Side.QKEY + 1));
        a.context.sleep(Side.LONG);
        assertThat(counted(b)).isEqualTo(Map.of(Counter.QKEY_VIOLATIONS, 1L));

        apply("pkey set node1/mlx5_0/1 0x8001");
        a.sendDatagram(b.address(), b, 8);
        a.context.sleep(Side.LONG);
        assertThat(counted(b)).isEqualTo(Map.of(Counter.QKEY_VIOLATIONS, 1L, Counter.PKEY_VIOLATIONS, 1L));
    }

    /** Each packet has 24 bytes of LRH, BTH and ICRC. The request adds a RETH of 16, and the response an AETH of 4. */
    @Test
    void aReadIsOnePacketOutAndItsDataBack() {
        start();
        a.qp.post(SendRequest.read(1, b.region.remote(0), a.region.slice(0, 1000)));
        a.qp.post(SendRequest.read(2, b.region.remote(0), a.region.slice(0, 3000)));
        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        assertThat(a.status()).isEqualTo(Status.SUCCESS);

        assertThat(a.count(Counter.PORT_XMIT_PACKETS)).isEqualTo(2);
        assertThat(a.count(Counter.PORT_XMIT_DATA)).isEqualTo(2 * (24 + 16) / 4);
        assertThat(a.count(Counter.PORT_RCV_PACKETS)).isEqualTo(1 + 3);
        // A response of several packets has a second AETH in its last.
        assertThat(a.count(Counter.PORT_RCV_DATA))
                .isBetween((4000L + 4 * 24 + 2 * 4) / 4, (4000L + 4 * 24 + 3 * 4) / 4);
    }
}
