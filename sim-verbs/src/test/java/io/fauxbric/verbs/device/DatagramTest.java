package io.fauxbric.verbs.device;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Counter;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.AddressHandle;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.Completion.Status;
import io.fauxbric.verbs.Freedom;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a datagram carries to its receiver besides its data. */
class DatagramTest extends TwoSides {
    /** By the specification, PayLen runs from the BTH, of 12 bytes, over the DETH of 8 and the padded data to the ICRC of 4. */
    @Test
    void aGlobalHeaderCountsTheTransportsBytes() {
        start(QpType.UD);
        b.receive(1, 64);

        a.sendDatagram(Address.gid(1, b.port.lid(), b.port.gid(), 0), b, 5);

        assertThat(b.completion().flags()).isEqualTo(Completion.WITH_GRH);
        assertThat(b.memory.asByteBuffer().getShort(4)).isEqualTo((short) (12 + 8 + 8 + 4));
        assertThat(a.count(Counter.PORT_XMIT_DATA)).isEqualTo((8 + 40 + 12 + 8 + 8 + 4) / 4);
        assertThat(a.qp.query().get(QpAttribute.SQ_PSN)).isEqualTo(1);
    }

    @Test
    void aCompletionTellsTheServiceLevelAndBothEndsPathBits() {
        ClusterBuilder builder = new ClusterBuilder();
        builder.node("node1").adapter(USUAL).port(1).lid(8).lmc(2);
        builder.node("node2").adapter(USUAL).port(1).lid(20).lmc(2);
        start(builder.build(), QpType.UD);
        b.receive(1, 64);

        a.sendDatagram(new Address(1, 20 + 3, 5, 1, 0, Optional.empty()), b, 8);

        assertThat(b.completion())
                .extracting(Completion::serviceLevel, Completion::pathBits, Completion::sourceLid)
                .containsExactly(5, 3, 8 + 1);
    }

    /** The low bits are mlx5's {@code MLX5_CQE_ROCE_L3_HEADER_TYPE_}: GRH, IPv6 or IPv4. */
    @ParameterizedTest
    @CsvSource({"0, 0", "1, 1", "3, 2"})
    void onRoceTheServiceLevelIsThePacketsFormat(int slot, int format) {
        start(ClusterSpec.pair(Catalogue.adapter("connectx-6-dx")), QpType.UD);
        b.receive(1, 64);

        a.sendDatagram(Address.gid(1, 0, b.port.gids().get(slot).gid(), slot), b, 8);

        assertThat(b.completion().serviceLevel() & 3).isEqualTo(format);
    }

    /** By the specification, only a Q_Key with its top bit set stands for the sender's own. */
    @Test
    void aQkeyOfZeroIsSentAsItIs() {
        start(QpType.UD);
        b.qp.modify(QpAttributes.NONE.with(QpAttribute.QKEY, 0));
        b.receive(1, 64);

        a.qp.post(SendRequest.send(1).to(a.pd.createAh(b.address()), b.qp.number(), 0));

        assertThat(b.status()).isEqualTo(Status.SUCCESS);
    }

    @Test
    void aDatagramMayFillTheMtu() {
        start(QpType.UD);
        b.receive(1, 40 + 4096);

        a.sendDatagram(b.address(), b, 4096);

        assertThat(b.completion().bytes()).isEqualTo(40 + 4096);
    }

    @Test
    void aDatagramNeedsAnAddressHandleOfItsOwnDomain() {
        start(QpType.UD);
        assertRefused(Errno.EINVAL, () -> a.qp.post(SendRequest.send(1)));

        a.qp.post(SendRequest.send(1).to(a.context.allocateDomain().createAh(b.address()), b.qp.number(), Side.QKEY));

        assertThat(a.status()).isEqualTo(Status.LOCAL_QP_OPERATION_ERROR);
    }

    @Test
    void oneAddressHandleReachesEachQpByItsNumber() {
        start(QpType.UD);
        QueuePair other = b.pd.createQp(QpConfig.of(QpType.UD, b.cq));
        other.modify(QpAttributes.initDatagram(1, Side.QKEY));
        other.modify(QpAttributes.to(QpState.RTR));
        AddressHandle address = a.pd.createAh(b.address());

        for (QueuePair target : List.of(b.qp, other, b.qp)) {
            target.post(ReceiveRequest.of(1, b.region.slice(0, 40)));
            a.qp.post(SendRequest.send(1).to(address, target.number(), Side.QKEY));
            assertThat(b.completion().qpNumber()).isEqualTo(target.number());
        }
    }

    @Test
    void aLostDatagramStillSucceeds() {
        start(QpType.UD, Freedom.LOST_DATAGRAMS);
        for (int i = 0; i < 600; i++) {
            a.sendDatagram(b.address(), b, 8);
            assertThat(a.status()).isEqualTo(Status.SUCCESS);
        }
        assertThat(b.count(Counter.PORT_RCV_PACKETS)).isBetween(570L, 599L);
    }
}
