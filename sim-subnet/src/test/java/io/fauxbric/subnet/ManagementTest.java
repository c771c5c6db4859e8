package io.fauxbric.subnet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.core.Header;
import io.fauxbric.core.PKeys;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.subnet.wire.Field;
import io.fauxbric.subnet.wire.Mad;
import io.fauxbric.subnet.wire.Pm;
import io.fauxbric.subnet.wire.Sa;
import io.fauxbric.subnet.wire.Sa.MemberRecord;
import io.fauxbric.subnet.wire.Smp;
import io.fauxbric.subnet.wire.Smp.Notice;
import io.fauxbric.subnet.wire.Smp.PortInfo;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Agents on {@code pair}, where the nodes have LIDs 1 and 2 and the switch 3. */
class ManagementTest {
    private static final Duration TIMEOUT = Duration.ofMillis(100);
    private static final int VENDOR_CLASS = 0x32;

    private final class Program implements Agent.Listener {
        final Deque<Datagram> inbox = new ArrayDeque<>();
        final Agent agent;
        int timeouts;
        int transaction;

        Program(AdapterPort port, Registration registration) {
            agent = management.register(port, registration, this);
        }

        @Override
        public void received(Datagram datagram) {
            inbox.add(datagram);
        }

        @Override
        public void timedOut(Datagram request) {
            timeouts++;
        }

        void send(int lid, byte[] mad, int retries) {
            Mad.TRANSACTION.set(mad, ++transaction);
            agent.send(Datagram.to(lid, mad), TIMEOUT.toMillis(), retries);
        }

        byte[] ask(int lid, byte[] mad) {
            send(lid, mad, 0);
            return inbox.remove().mad();
        }
    }

    private final Cluster cluster = new Cluster(ClusterSpec.pair(Catalogue.adapter("connectx-6")));
    private final Management management = new Management(cluster);
    private final AdapterPort one = cluster.node("node1").ports().getFirst();
    private final AdapterPort two = cluster.node("node2").ports().getFirst();
    private final Program subnet = new Program(one, Registration.client(0));
    private final Program general = new Program(one, Registration.client(1));

    private static Registration server(int managementClass, int method) {
        return new Registration(
                Mad.isSubnetClass(managementClass) ? 0 : 1,
                managementClass,
                1,
                7,
                BitSet.valueOf(new long[] {1L << method}),
                Mad.hasRmpp(managementClass));
    }

    private static byte[] portInfo(int method) {
        return Mad.request(Mad.CLASS_SUBNET, 1, method, Smp.PORT_INFO);
    }

    /** Reads node2's PortInfo, changes one field and writes it back. */
    private int setPortInfo(Field field, long value) {
        byte[] info = Mad.SMP_DATA.getBytes(subnet.ask(2, portInfo(Mad.GET)));
        PortInfo.STATE.set(info, 0);
        PortInfo.PHYSICAL_STATE.set(info, 0);
        field.set(info, value);
        byte[] mad = portInfo(Mad.SET);
        Mad.SMP_DATA.setBytes(mad, info);
        return Mad.STATUS.get(subnet.ask(2, mad));
    }

    private static byte[] vendorRequest(int bytes) {
        byte[] mad = Arrays.copyOf(Mad.request(VENDOR_CLASS, 1, Mad.GET, 0), bytes);
        Mad.OUI.set(mad, 7);
        Mad.RMPP_ACTIVE.set(mad, bytes != Mad.BYTES);
        return mad;
    }

    @Test
    void aRequestIsSentAgainUntilItsRetriesRunOut() {
        Program silent = new Program(two, server(VENDOR_CLASS, Mad.GET));
        general.send(2, vendorRequest(Mad.BYTES), 2);
        cluster.clock().advance(Duration.ofMillis(299));
        assertThat(silent.inbox).hasSize(3);
        assertThat(general.timeouts).isZero();
        cluster.clock().advance(Duration.ofMillis(1));
        assertThat(general.timeouts).isOne();

        silent.agent.send(Datagram.to(1, Mad.response(silent.inbox.remove().mad(), 0)), 0, 0);
        assertThat(general.inbox).as("a response that came too late").isEmpty();
    }

    @Test
    void aLongMessageArrivesWholeAndCountsAsItsSegments() {
        Program server = new Program(two, server(VENDOR_CLASS, Mad.GET));
        general.send(2, vendorRequest(1000), 0);
        assertThat(server.inbox.remove().mad()).hasSize(1000);
        assertThat(two.counters().get(Counter.PORT_RCV_PACKETS)).isEqualTo(5);
    }

    @Test
    void aRequestThatNobodyServesIsRefused() {
        assertThat(Mad.STATUS.get(general.ask(2, vendorRequest(Mad.BYTES)))).isEqualTo(Mad.BAD_ATTRIBUTE);
    }

    @Test
    void twoAgentsCannotServeOneMethod() {
        Program first = new Program(two, server(VENDOR_CLASS, Mad.GET));
        assertThatThrownBy(() -> new Program(two, first.agent.registration)).isInstanceOf(ErrnoException.class);
    }

    @Test
    void aPortMovesUpOneStateAtATime() {
        cluster.fabric().manager().setRunning(false);
        two.retrain();
        assertThat(setPortInfo(PortInfo.STATE, PortState.ACTIVE.code())).isEqualTo(Mad.BAD_VALUE);
        assertThat(setPortInfo(PortInfo.STATE, PortState.ARMED.code())).isZero();
        assertThat(setPortInfo(PortInfo.STATE, PortState.ACTIVE.code())).isZero();
        assertThat(two.state()).isEqualTo(PortState.ACTIVE);
    }

    @Test
    void whatAManagerSetsReachesTheAdaptersUsers() {
        List<Adapter.Change> changes = new ArrayList<>();
        two.device().addListener((change, port) -> changes.add(change));
        setPortInfo(PortInfo.SM_LID, 9);
        setPortInfo(PortInfo.CLIENT_REREGISTER, 1);
        assertThat(changes).containsExactly(Adapter.Change.SM_CHANGE, Adapter.Change.CLIENT_REREGISTER);
    }

    @Test
    void aSetWithoutTheManagementKeyGetsNoAnswer() {
        setPortInfo(PortInfo.M_KEY, 0x1234);
        subnet.send(2, portInfo(Mad.SET), 0);
        assertThat(subnet.inbox).isEmpty();
        assertThat(PortInfo.M_KEY_VIOLATIONS.get(Mad.SMP_DATA.getBytes(subnet.ask(2, portInfo(Mad.GET)))))
                .isOne();
    }

    @Test
    void aSwitchRepeatsItsTrapUntilItIsRepressed() {
        Program manager = new Program(one, server(Mad.CLASS_SUBNET, Mad.TRAP));
        management.setHostsManager(one, true);
        two.setPlugged(false);
        cluster.clock().advance(Duration.ofMillis(600));
        assertThat(manager.inbox).hasSize(2);
        byte[] trap = manager.inbox.getLast().mad();
        assertThat(Notice.NUMBER.get(Mad.SMP_DATA.getBytes(trap))).isEqualTo(128);

        Mad.METHOD.set(trap, Mad.TRAP_REPRESS);
        manager.agent.send(Datagram.to(3, trap), 0, 0);
        cluster.clock().advance(Duration.ofSeconds(5));
        assertThat(manager.inbox).hasSize(2);
    }

    @Test
    void theNarrowCountersStickWhileTheWideOnesGoOn() {
        two.counters().add(Counter.PORT_XMIT_DATA, 1L << 40);
        byte[] narrow = general.ask(2, Mad.request(Mad.CLASS_PERFORMANCE, 1, Mad.GET, Pm.PORT_COUNTERS));
        byte[] wide = general.ask(2, Mad.request(Mad.CLASS_PERFORMANCE, 1, Mad.GET, Pm.PORT_COUNTERS_EXTENDED));
        assertThat(ByteBuffer.wrap(narrow).getInt(64 + 24)).isEqualTo(0xffff_ffff);
        assertThat(ByteBuffer.wrap(wide).getLong(64 + 8)).isEqualTo((1L << 40) + 72);
    }

    @Test
    void aJoinByMadIsForwardedToUntilItLeaves() {
        byte[] record = new byte[MemberRecord.BYTES];
        MemberRecord.MGID.setBytes(record, new Gid(0xff12L << 48, 5).bytes());
        MemberRecord.PORT_GID.setBytes(record, one.gid().bytes());
        MemberRecord.JOIN_STATE.set(record, MemberRecord.FULL_MEMBER);
        byte[] mad = Mad.request(Mad.CLASS_ADMINISTRATION, 2, Mad.SET, Sa.MEMBER);
        Sa.DATA.setBytes(mad, record);
        Sa.COMPONENT_MASK.set(mad, 0x1_0003);
        assertThat(Mad.STATUS.get(general.ask(1, mad))).isEqualTo(Sa.INSUFFICIENT_COMPONENTS);

        Sa.COMPONENT_MASK.set(mad, 0x1_30c7);
        Header header = Header.data(MemberRecord.MLID.get(Sa.DATA.getBytes(general.ask(1, mad))), 0, PKeys.DEFAULT);
        assertThat(cluster.fabric().multicast(two, header, 100)).contains(one);
        Mad.METHOD.set(mad, Mad.DELETE);
        assertThat(Mad.STATUS.get(general.ask(1, mad))).isZero();
        assertThat(cluster.fabric().multicast(two, header, 100)).doesNotContain(one);
    }

    /** Valid headers over random bodies get past the first checks, into every attribute's code. */
    @Property(tries = 400, seed = "1")
    void anyRequestIsAnsweredOrTimesOut(@ForAll long seed) {
        Random random = new Random(seed);
        ManagementTest fresh = new ManagementTest();
        for (int sent = 0; sent < 30; sent++) {
            int managementClass = List.of(0x01, 0x81, 0x03, 0x04).get(random.nextInt(4));
            byte[] mad = new byte[Mad.BYTES];
            for (int i = 0; i < mad.length; i++) {
                mad[i] = (byte)
                        (random.nextInt(seed % 2 == 0 ? 2 : 12) > 0
                                ? 0
                                : random.nextBoolean() ? random.nextInt(4) : random.nextInt());
            }
            int attribute = random.nextInt(4) == 0
                    ? List.of(1, 0x20, 0x33, 0x35, 0x38, 0xff90).get(random.nextInt(6))
                    : random.nextInt(0x10, 0x1e);
            System.arraycopy(
                    Mad.request(
                            managementClass,
                            managementClass == 3 ? 2 : 1,
                            List.of(1, 2, 0x12, 0x15).get(random.nextInt(4)),
                            attribute),
                    0,
                    mad,
                    0,
                    20);
            Mad.HOP_COUNT.set(mad, random.nextInt(3));
            Mad.DR_SLID.set(mad, Mad.PERMISSIVE_LID);
            mad[Mad.INITIAL_PATH + 1] = 1;
            Program program = Mad.isSubnetClass(managementClass) ? fresh.subnet : fresh.general;
            program.send(random.nextInt(1, 4), mad, 0);
        }
        fresh.cluster.clock().advance(TIMEOUT);
        assertThat(Stream.of(fresh.subnet, fresh.general)
                        .mapToInt(program -> program.inbox.size() + program.timeouts)
                        .sum())
                .isEqualTo(30);
    }
}
