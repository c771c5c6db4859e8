package io.fauxbric.checks.verbs.suite;

import static io.fauxbric.checks.verbs.suite.Cases.RC;
import static io.fauxbric.checks.verbs.suite.Cases.UC;
import static io.fauxbric.checks.verbs.suite.Cases.UNRELIABLE;

import io.fauxbric.checks.verbs.bench.Bench;
import io.fauxbric.checks.verbs.bench.Memory;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.SendRequest;
import java.time.Duration;

/** Requests that are lost or come too early. */
final class RetryCases {
    private static final String COMPLETER = "rxe_completer in Linux's sw/rxe/rxe_comp.c";
    private static final QpAttributes SHORT = Scene.set(QpAttribute.TIMEOUT, 12).with(QpAttribute.RETRY_COUNT, 1);
    /** The last unicast LID, which subnet managers hand out last. */
    private static final int UNUSED_LID = 0xbfff;

    private RetryCases() {}

    static void addTo(Cases cases) {
        lost(cases);
        early(cases);
    }

    private static void lost(Cases cases) {
        cases.add(
                RC,
                "a wrong QP number times out",
                COMPLETER,
                s -> expectTimeOut(s, Scene.set(QpAttribute.DEST_QP, s.bench.unusedQpNumber(s.a))));
        cases.add(RC, "a wrong LID times out", COMPLETER, s -> {
            s.require(!s.target.isRoce(), "RoCE has no LIDs");
            expectTimeOut(s, QpAttributes.NONE.withAddress(Address.lid(s.target.port(), UNUSED_LID)));
        });
        cases.add(RC, "a wrong GID times out", COMPLETER, s -> {
            s.require(!s.target.isRoce(), "on RoCE the packets would go to another host");
            Gid other = new Gid(s.target.gid().prefix(), ~s.target.gid().interfaceId());
            expectTimeOut(
                    s,
                    QpAttributes.NONE.withAddress(
                            Address.gid(s.target.port(), s.target.info().lid(), other, s.target.gidIndex())));
        });
        cases.add(
                RC,
                "a sequence number ahead of the responder's uses up the retries",
                COMPLETER,
                s -> expectTimeOut(s, Scene.set(QpAttribute.SQ_PSN, 1000)));
        cases.add(RC, "a duplicate is acknowledged and not delivered", "IBA C9-105", s -> {
            s.connect(s.a, s.b, QpAttributes.NONE);
            s.expectTraffic(s.a, 1);
            s.move(s.a, QpState.RESET, QpState.INIT, QpState.RTR, QpState.RTS);
            s.receive(s.b, 3);
            s.send(s.a, 4, 16);
            s.expect("a send#4 SEND");
            s.send(s.a, 5, 8);
            s.expect("a send#5 SEND", s.delivered(s.b, 3, 8));
        });
        cases.add(
                UC,
                "a new message is taken whatever its sequence number",
                "check_psn in Linux's sw/rxe/rxe_resp.c",
                s -> {
                    s.connect(s.a, s.b, Scene.set(QpAttribute.SQ_PSN, 1000));
                    s.expectTraffic(s.a, 1);
                });
        cases.add(RC, "a peer in the error state does not answer", "unit test RemoteRcQpStateTests", s -> {
            s.connect(s.a, s.b, SHORT);
            s.move(s.b, QpState.ERROR);
            s.send(s.a, 1, 8);
            s.expect("a send#1 RETRY_EXCEEDED", "a is ERROR", "b is ERROR");
        });
        cases.connected(RC, "with no time-out a lost request waits, until it is flushed", COMPLETER, s -> {
            s.move(s.b, QpState.RESET);
            s.send(s.a, 1, 8);
            s.send(s.a, 2, 8);
            s.target.context().sleep(Duration.ofMillis(100));
            s.expect("b is RESET");
            s.move(s.a, QpState.ERROR);
            s.expect("a send#1 FLUSHED", "a send#2 FLUSHED", "a is ERROR");
        });
        cases.add(RC, "a retry reaches a peer that became ready meanwhile", COMPLETER, s -> {
            s.bench.connect(s.a, s.b, Scene.set(QpAttribute.TIMEOUT, 16).with(QpAttribute.RETRY_COUNT, 6));
            s.move(s.b, QpState.INIT);
            s.receive(s.b, 1);
            s.send(s.a, 2, 8);
            s.expect("a is RTS", "b is INIT");
            s.move(s.b, QpState.RTR, QpState.RTS);
            s.expect("b is RTS", "a send#2 SEND", s.delivered(s.b, 1, 8));
        });
    }

    private static void early(Cases cases) {
        cases.add(RC, "a send with no receive uses up the RNR retries", "unit test SendRnr", s -> {
            s.connect(s.a, s.b, Scene.set(QpAttribute.RNR_RETRY, 2));
            s.send(s.a, 1, 8);
            s.expect("a send#1 RNR_RETRY_EXCEEDED", "a is ERROR");
        });
        cases.connected(RC, "a write with an immediate value needs a receive", "unit test WriteImmDataRnR", s -> {
            s.post(s.a, SendRequest.write(1, s.remote()).withImmediate(1));
            s.expect("a send#1 RNR_RETRY_EXCEEDED", "a is ERROR");
        });
        cases.connected(
                RC,
                "only the last packet of a write with an immediate value waits for a receive",
                "check_resource in Linux's sw/rxe/rxe_resp.c",
                s -> {
                    s.post(
                            s.a,
                            SendRequest.write(1, s.remote(), s.local(Memory.SOURCE, Bench.PATH_MTU + 8))
                                    .withImmediate(1));
                    s.copied(Memory.SOURCE, Memory.REMOTE, Bench.PATH_MTU);
                    s.expect("a send#1 RNR_RETRY_EXCEEDED", "a is ERROR");
                });
        cases.connected(
                UC,
                "the responder goes on after a write that found no receive",
                "do_class_d1e_error in Linux's sw/rxe/rxe_resp.c",
                s -> {
                    s.post(
                            s.a,
                            SendRequest.write(1, s.remote(), s.local(Memory.SOURCE, Bench.PATH_MTU + 8))
                                    .withImmediate(1));
                    s.copied(Memory.SOURCE, Memory.REMOTE, Bench.PATH_MTU);
                    s.expect("a send#1 RDMA_WRITE");
                    s.expectTraffic(s.a, 2);
                });
        cases.add(RC, "seven RNR retries never run out", "unit test SendRnrInfiniteRetries", s -> {
            s.connect(s.a, s.b, Scene.set(QpAttribute.RNR_RETRY, 7).with(QpAttribute.MIN_RNR_TIMER, 14));
            s.send(s.a, 1, 8);
            s.target.context().sleep(Duration.ofMillis(100));
            s.expect();
            s.receive(s.b, 2);
            s.expect("a send#1 SEND", s.delivered(s.b, 2, 8));
        });
        cases.add(RC, "the responder's RNR timer sets the wait", "rnrnak_usec in Linux's sw/rxe/rxe_comp.c", s -> {
            // Timer 0 is the longest, 655 ms.
            s.connect(s.a, Scene.set(QpAttribute.RNR_RETRY, 1), s.b, Scene.set(QpAttribute.MIN_RNR_TIMER, 0));
            s.send(s.a, 1, 8);
            s.expect();
            s.expect("a send#1 RNR_RETRY_EXCEEDED", "a is ERROR");
        });
        cases.connected(UNRELIABLE, "a send with no receive is dropped", "unit test LoopbackUdQpTest.SendRnr", s -> {
            s.send(s.a, 1, 16);
            s.expect("a send#1 SEND");
            s.expectTraffic(s.a, 2);
        });
    }

    private static void expectTimeOut(Scene s, QpAttributes mistake) {
        s.connect(s.a, SHORT.with(mistake), s.b, QpAttributes.NONE);
        s.receive(s.b, 1);
        s.send(s.a, 2, 8);
        s.send(s.a, 3, 8);
        s.expect("a send#2 RETRY_EXCEEDED", "a send#3 FLUSHED", "a is ERROR");
    }
}
