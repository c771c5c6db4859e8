package io.fauxbric.checks.verbs.suite;

import static io.fauxbric.checks.verbs.bench.Memory.LOCAL;
import static io.fauxbric.checks.verbs.bench.Memory.SOURCE;
import static io.fauxbric.checks.verbs.suite.Cases.CONNECTED;
import static io.fauxbric.checks.verbs.suite.Cases.UD;

import io.fauxbric.checks.verbs.bench.Bench;
import io.fauxbric.checks.verbs.bench.End;
import io.fauxbric.checks.verbs.bench.Memory;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.AddressHandle;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** Q_Keys, the global route header, the MTU and multicast. */
final class DatagramCases {
    private static final String MULTICAST = "ibv_attach_mcast(3)";
    /** 239.255.70.88, of local scope. */
    private static final Gid ROCE_GROUP = new Gid(0, 0xffff_efff_4658L);
    /** Transient, and of link-local scope. */
    private static final Gid GROUP = new Gid(0xff12_0000_0000_0000L, 0x4658);

    private static final int GROUP_LID = 0xfffe;

    private DatagramCases() {}

    static void addTo(Cases cases) {
        cases.connected(UD, "a wrong Q_Key is dropped", "IBA 9.6.1.4.1", s -> {
            s.receive(s.b, 1);
            s.post(s.a, SendRequest.send(2, s.local(SOURCE, 16)).to(s.bench.self(), s.b.qp.number(), Bench.QKEY + 1));
            s.expect("a send#2 SEND");
            s.send(s.a, 3, 8);
            s.expect("a send#3 SEND", s.delivered(s.b, 1, 8));
        });
        cases.connected(UD, "a Q_Key with its top bit set stands for the sender's", "IBA 10.2.5", s -> {
            s.receive(s.b, 1);
            s.post(s.a, SendRequest.send(2).to(s.bench.self(), s.b.qp.number(), 0x8000_0000));
            s.expect("a send#2 SEND", s.delivered(s.b, 1, 0));
        });
        cases.connected(UD, "a wrong QP number is dropped", "hdr_check in Linux's sw/rxe/rxe_recv.c", s -> {
            s.receive(s.b, 1);
            s.post(s.a, SendRequest.send(2).to(s.bench.self(), s.bench.unusedQpNumber(s.a), Bench.QKEY));
            s.expect("a send#2 SEND");
        });
        cases.connected(UD, "a global route comes with its header", "ibv_post_recv(3)", s -> {
            s.receive(s.b, 1);
            s.post(
                    s.a,
                    SendRequest.send(2)
                            .to(global(s, s.target.gid(), s.target.info().lid()), s.b.qp.number(), Bench.QKEY));
            // Both an IPv4 header at the end of the 40 bytes and a GRH end with the destination.
            s.target.context().sleep(Duration.ofMillis(100));
            int end = s.memory.bytes().get(ValueLayout.JAVA_INT_UNALIGNED, LOCAL + Bench.GRH_BYTES - Integer.BYTES);
            s.expect("a send#2 SEND", "b recv#1 RECEIVE 40 bytes from a with header");
            s.expectValue("destination ends in", Integer.reverseBytes(end), (int)
                    s.target.gid().interfaceId());
        });
        cases.connected(UD, "a datagram may fill the MTU, and no more", "unit test SendLargerThanMtu", s -> {
            s.send(s.a, 1, s.target.info().activeMtu());
            s.expect("a send#1 SEND");
            s.send(s.a, 2, s.target.info().maxMtu() + 1);
            s.expect("a send#2 LOCAL_LENGTH_ERROR", "a is SQE");
        });
        cases.connected(
                UD,
                "a datagram too long for its receive is dropped",
                "unit test LoopbackUdQpTest.SendWithTooSmallRecv",
                s -> {
                    s.receive(s.b, 1, s.local(LOCAL, Bench.GRH_BYTES + 8));
                    s.send(s.a, 2, 9);
                    s.expect("a send#2 SEND");
                    s.send(s.a, 3, 8);
                    s.expect("a send#3 SEND", s.delivered(s.b, 1, 8));
                });
        multicast(cases);
    }

    private static void multicast(Cases cases) {
        cases.connected(UD, "a multicast reaches each attached QP once", MULTICAST, s -> {
            End c = s.bench.add("c", QpType.UD, config -> config);
            s.bench.connect(c, s.a, QpAttributes.NONE);
            for (End member : List.of(s.b, s.b, c)) {
                member.qp.attach(group(s), GROUP_LID);
            }
            try {
                s.receive(s.b, 1);
                s.receive(s.b, 2);
                s.receive(c, 3, s.local(LOCAL + Memory.AREA, 64));
                s.receive(s.a, 4);
                sendToGroup(s, 5);
                s.expect(
                        "c is RTS",
                        "a send#5 SEND",
                        "b recv#1 RECEIVE 40 bytes from a with header",
                        "c recv#3 RECEIVE 40 bytes from a with header");
            } finally {
                s.b.qp.detach(group(s), GROUP_LID);
                c.qp.detach(group(s), GROUP_LID);
            }
            sendToGroup(s, 6);
            s.expect("a send#6 SEND");
        });
        cases.connected(UD, "an attached QP cannot be destroyed", "IBA o10-2.2.3", s -> {
            s.b.qp.attach(group(s), GROUP_LID);
            s.bench.attempt(s.b.qp::close);
            s.b.qp.detach(group(s), GROUP_LID);
            s.expect("refused EBUSY");
            s.expectRefusal(Errno.EINVAL, () -> s.b.qp.detach(group(s), GROUP_LID));
        });
        cases.connected(
                CONNECTED,
                "only UD joins a group",
                MULTICAST,
                s -> s.expectRefusal(Errno.EINVAL, () -> s.b.qp.attach(group(s), GROUP_LID)));
        cases.connected(
                UD,
                "a group needs a multicast GID",
                "ib_attach_mcast in Linux's core/verbs.c",
                s -> s.expectRefusal(Errno.EINVAL, () -> s.b.qp.attach(s.target.gid(), GROUP_LID)));
    }

    private static Gid group(Scene s) {
        return s.target.gid().isIpv4() ? ROCE_GROUP : GROUP;
    }

    private static void sendToGroup(Scene s, long id) {
        s.post(
                s.a,
                SendRequest.send(id)
                        .to(global(s, group(s), GROUP_LID), SendRequest.Destination.MULTICAST_QP, Bench.QKEY));
    }

    /** With a hop limit that no router passes on. */
    private static AddressHandle global(Scene s, Gid destination, int lid) {
        Address.GlobalRoute route = new Address.GlobalRoute(destination, s.target.gidIndex(), 1, 0, 0);
        return s.bench.own(s.bench.domain.createAh(new Address(s.target.port(), lid, 0, 0, 0, Optional.of(route))));
    }
}
