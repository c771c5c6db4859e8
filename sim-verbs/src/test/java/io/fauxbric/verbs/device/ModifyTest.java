package io.fauxbric.verbs.device;

import static io.fauxbric.verbs.QpAttributes.NONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Counter;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.Completion.Status;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** The values that a queue pair takes, and what its changes of state do to work that is under way. */
class ModifyTest extends TwoSides {
    /** The widths are those of the specification's fields, and ConnectX-6 takes 16 reads at once. */
    @ParameterizedTest
    @CsvSource({
        "TIMEOUT, 31",
        "MAX_RD_ATOMIC, 16",
        "MAX_DEST_RD_ATOMIC, 16",
        "PATH_MIGRATION_STATE, 2",
        "PKEY_INDEX, 127"
    })
    void aValueStopsAtItsLimit(QpAttribute attribute, int most) {
        start();
        a.qp.modify(QpAttributes.to(QpState.SQD));

        a.qp.modify(NONE.with(attribute, most));

        assertRefused(Errno.EINVAL, () -> a.qp.modify(NONE.with(attribute, most + 1)));
        assertThat(a.qp.query().get(attribute)).isEqualTo(most);
    }

    @Test
    void aQpNumberHas24BitsAndAPortMustExist() {
        open(ClusterSpec.pair(USUAL), QpType.RC);
        a.qp.modify(QpAttributes.init(1, Set.of()));

        assertRefused(Errno.EINVAL, () -> a.qp.modify(NONE.with(QpAttribute.PORT, 2)));
        assertRefused(Errno.EINVAL, () -> a.qp.modify(QpAttributes.readyToReceive(QpType.RC, b.address(), 1 << 24)));
        a.qp.modify(QpAttributes.readyToReceive(QpType.RC, b.address(), (1 << 24) - 1));
        assertRefused(
                Errno.EINVAL,
                () -> a.qp.modify(
                        QpAttributes.readyToSend(QpType.RC).with(QpAttribute.CURRENT_STATE, QpState.INIT.code())));
    }

    /** Linux's {@code _ib_modify_qp} masks them, and programs do pass {@code lrand48()} as it is. */
    @Test
    void sequenceNumbersAreCutTo24BitsAndWrapAround() {
        open(ClusterSpec.pair(USUAL), QpType.RC);
        a.connect(b, NONE, NONE.with(QpAttribute.SQ_PSN, 0x12ff_ffff));
        b.connect(a, NONE.with(QpAttribute.RQ_PSN, 0x34ff_ffff), NONE);
        assertThat(a.qp.query().get(QpAttribute.SQ_PSN)).isEqualTo(0xff_ffff);

        a.write(b, 3 * 1024);

        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        assertThat(b.qp.query().get(QpAttribute.RQ_PSN)).isEqualTo(2);
    }

    @ParameterizedTest
    @EnumSource(names = {"RESET", "ERROR"})
    void leavingRtsEndsTheRetries(QpState state) {
        start("link down node2/mlx5_0/1");
        a.write(b, 8);
        a.context.sleep(Duration.ofMillis(1));

        a.qp.modify(QpAttributes.to(state));

        assertThat(a.cq.await(Side.LONG).map(Completion::status))
                .isEqualTo(Optional.of(Status.FLUSHED).filter(_ -> state == QpState.ERROR));
        a.context.sleep(Side.LONG);
        assertThat(a.count(Counter.LOCAL_ACK_TIMEOUT_ERR)).isZero();
    }

    @Test
    void aResetQpStartsAfresh() {
        start("link down node2/mlx5_0/1");
        a.write(b, 8);
        a.context.sleep(Duration.ofMillis(1));
        a.qp.modify(QpAttributes.to(QpState.RESET));
        apply("link up node2/mlx5_0/1");
        a.connect(b);

        a.write(b, 16);

        assertThat(a.completion().bytes()).isEqualTo(16);
        assertThat(a.cq.await(Side.LONG)).isEmpty();
    }

    @Test
    void aDestroyedQpSendsNoMoreAndAnswersNobody() {
        start();
        a.write(b, 8);
        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        b.write(a, 8);

        b.qp.close();
        a.write(b, 8);

        assertThat(a.status()).isEqualTo(Status.RETRY_EXCEEDED);
        assertThat(b.cq.poll()).isEmpty();
    }

    /** By the specification, a modify to Migrated moves at once, and the peer follows when a packet arrives on its other path. */
    @Test
    void aProgramMigratesAndItsPeerFollows() {
        start(ClusterSpec.pair(Catalogue.adapter("connectx-3").with("ports", "2")));
        arm(a, b);
        arm(b, a);
        a.write(b, 8);
        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        assertThat(b.qp.query().get(QpAttribute.PORT)).isEqualTo(1);

        a.qp.modify(NONE.with(QpAttribute.PATH_MIGRATION_STATE, 0));
        a.write(b, 8);

        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        assertThat(b.qp.query().get(QpAttribute.PORT)).isEqualTo(2);
        assertThat(a.count(Counter.LOCAL_ACK_TIMEOUT_ERR)).isZero();
    }

    @Test
    void aQpIsDeafOnItsAdaptersOtherPort() {
        open(ClusterSpec.pair(Catalogue.adapter("connectx-3").with("ports", "2")), QpType.RC);
        a.connect(b, NONE.withAddress(Address.lid(1, b.port.device().port(2).lid())), NONE);
        b.connect(a);

        a.write(b, 8);

        assertThat(a.status()).isEqualTo(Status.RETRY_EXCEEDED);
    }

    /** Linux's {@code is_valid_mcast_lid}. */
    @Test
    void aGroupNeedsAMulticastLidAndIsFreedWithItsContext() {
        start(ClusterSpec.pair(USUAL.with("max_mcast_grp", "1")), QpType.UD);
        Gid group = Gid.parse("ff12:401b::1");

        assertRefused(Errno.EINVAL, () -> a.qp.attach(group, 0xbfff));
        assertRefused(Errno.EINVAL, () -> a.qp.attach(group, 0xffff));
        a.qp.attach(group, 0xc000);

        a.context.close();
        new Side(verbs, "node1", QpType.UD).qp.attach(Gid.parse("ff12:401b::2"), 0xc001);
    }

    /** Linux's {@code ib_attach_mcast}, where the driver has no such operation. */
    @Test
    void anAdapterWithoutMulticastSaysSo() {
        start(ClusterSpec.pair(USUAL.with("max_mcast_grp", "0").with("max_mcast_qp_attach", "0")), QpType.UD);

        assertRefused(Errno.EOPNOTSUPP, () -> a.qp.attach(Gid.parse("ff12:401b::1"), 0xc000));
    }

    /** The responder does not learn who asked from the packet: it answers the queue pair that it was connected to. */
    @Test
    void anAnswerToAnotherQpIsLostThoughTheDataHasLanded() {
        open(ClusterSpec.pair(USUAL), QpType.RC);
        a.connect(b);
        b.connect(a, NONE.with(QpAttribute.DEST_QP, a.qp.number() + 1), NONE);

        a.write(b, 8);

        assertThat(a.status()).isEqualTo(Status.RETRY_EXCEEDED);
        assertThat(b.count(Counter.RX_WRITE_REQUESTS)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"1024, SUCCESS", "1025, REMOTE_INVALID_REQUEST"})
    void unequalMtusShowOnlyInAMessageOfSeveralPackets(int bytes, Status expected) {
        open(ClusterSpec.pair(USUAL), QpType.RC);
        a.connect(b);
        b.connect(a, NONE.with(QpAttribute.PATH_MTU, QpAttribute.mtuCode(4096)), NONE);

        a.write(b, bytes);

        assertThat(a.status()).isEqualTo(expected);
    }

    @Test
    void aPathMayUseThePortsWholeMtu() {
        QpAttributes largest = NONE.with(QpAttribute.PATH_MTU, QpAttribute.mtuCode(4096));
        open(ClusterSpec.pair(USUAL), QpType.RC);
        a.connect(b, largest, NONE);
        b.connect(a, largest, NONE);

        a.write(b, 8192);

        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        assertThat(a.count(Counter.PORT_XMIT_PACKETS)).isEqualTo(2);
    }
}
