package io.fauxbric.checks.verbs.suite;

import static io.fauxbric.checks.verbs.suite.Cases.EVERY;
import static io.fauxbric.checks.verbs.suite.Cases.RC;

import io.fauxbric.checks.verbs.bench.Bench;
import io.fauxbric.checks.verbs.bench.End;
import io.fauxbric.checks.verbs.bench.Memory;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.SharedReceiveQueue;
import java.util.List;
import java.util.stream.IntStream;

/** Completion queues and shared receive queues. */
final class QueueCases {
    private static final String NOTIFY = "ibv_req_notify_cq(3)";
    private static final List<QpType> SHARING = List.of(QpType.RC, QpType.UD);

    private QueueCases() {}

    static void addTo(Cases cases) {
        completions(cases);
        sharedReceives(cases);
    }

    private static void completions(Cases cases) {
        cases.connected(RC, "arming gives one notification", NOTIFY, s -> {
            s.a.arm(false);
            s.expect();
            write(s, s.a, 1);
            s.expect("a send#1 RDMA_WRITE", "a is notified");
            write(s, s.a, 2);
            s.expect("a send#2 RDMA_WRITE");
        });
        cases.connected(EVERY, "a solicited message notifies, and a plain one does not", NOTIFY, s -> {
            s.a.arm(true);
            s.b.arm(true);
            s.expectTraffic(s.a, 1);
            s.receive(s.b, 3);
            s.post(s.a, SendRequest.send(4).solicited());
            s.expect("a send#4 SEND", s.delivered(s.b, 3, 0), "b is solicited");
        });
        cases.connected(RC, "a failure counts as solicited", NOTIFY, s -> {
            s.a.arm(true);
            s.send(s.a, 1, 8);
            s.expect("a send#1 RNR_RETRY_EXCEEDED", "a is ERROR", "a is solicited");
        });
        cases.connected(
                RC, "arming for solicited messages does not narrow an earlier request", "IBA C11-31, C11-32", s -> {
                    s.a.arm(false);
                    s.a.arm(true);
                    write(s, s.a, 1);
                    s.expect("a send#1 RDMA_WRITE", "a is notified");
                });
        cases.connected(
                RC, "a resized CQ keeps its entries, and cannot be smaller than they", "ibv_resize_cq(3)", s -> {
                    s.a.polled(false);
                    IntStream.rangeClosed(1, 3).forEach(id -> write(s, s.a, id));
                    s.expect();
                    s.expectRefusal(Errno.EINVAL, () -> s.a.cq.resize(1));
                    s.a.cq.resize(500);
                    s.expectValue("large enough", s.a.cq.capacity() >= 500, true);
                    write(s, s.a, 4);
                    s.a.polled(true);
                    s.expect(
                            "a send#1 RDMA_WRITE", "a send#2 RDMA_WRITE", "a send#3 RDMA_WRITE", "a send#4 RDMA_WRITE");
                });
        cases.add(
                RC, "an overrun CQ raises its event, and fails its QP", "ibv_poll_cq(3), ibv_get_async_event(3)", s -> {
                    End c = s.bench.add("c", s.type, 3, config -> config);
                    s.require(
                            c.cq.capacity() < Bench.CAPACITY.sendRequests(), "the smallest CQ is too large to overrun");
                    s.connect(s.a, c, QpAttributes.NONE);
                    c.polled(false);
                    IntStream.range(0, c.cq.capacity()).forEach(id -> write(s, c, id));
                    s.expect();
                    write(s, c, c.cq.capacity());
                    s.expect("device raises CQ_ERR", "c is ERROR", "c raises QP_FATAL");
                });
    }

    private static void sharedReceives(Cases cases) {
        cases.add(SHARING, "two QPs draw on one SRQ in order", "ibv_post_srq_recv(3)", s -> {
            SharedReceiveQueue srq = srq(s, 2);
            End c = s.third(config -> config.withSrq(srq));
            End d = s.bench.add("d", s.type, config -> config.withSrq(srq));
            s.connect(s.b, d, QpAttributes.NONE);
            s.send(s.b, 3, 8);
            s.expect("b send#3 SEND", s.delivered(d, 1, 8));
            s.send(s.a, 4, 300);
            s.expect("a send#4 SEND", s.delivered(c, 2, 300));
            s.expectRefusal(Errno.EBUSY, srq::close);
        });
        cases.add(SHARING, "an SRQ raises its limit event once", "ibv_modify_srq(3)", s -> {
            SharedReceiveQueue srq = srq(s, 3);
            End c = s.third(config -> config.withSrq(srq));
            srq.arm(2);
            s.expectValue("limit", srq.limit(), 2);
            s.send(s.a, 4, 8);
            s.expect("a send#4 SEND", s.delivered(c, 1, 8));
            s.send(s.a, 5, 8);
            s.expect("a send#5 SEND", s.delivered(c, 2, 8), "device raises SRQ_LIMIT_REACHED");
            s.expectValue("limit", srq.limit(), 0);
            s.send(s.a, 6, 8);
            s.expect("a send#6 SEND", s.delivered(c, 3, 8));
        });
        cases.add(
                SHARING,
                "a failed QP leaves the SRQ's receives alone",
                "ibv_get_async_event(3), and rvt_rc_error in Linux",
                s -> {
                    SharedReceiveQueue srq = srq(s, 1);
                    s.move(s.third(config -> config.withSrq(srq)), QpState.ERROR);
                    s.expect("c is ERROR", "c raises QP_LAST_WQE_REACHED");
                });
        cases.add(RC, "an empty SRQ is not ready", "unit test SrqTest.SendRnr", s -> {
            SharedReceiveQueue srq = srq(s, 0);
            s.third(config -> config.withSrq(srq));
            s.send(s.a, 1, 8);
            s.expect("a send#1 RNR_RETRY_EXCEEDED", "a is ERROR");
        });
        cases.add(RC, "a QP on an SRQ takes no receive of its own", "ibv_post_recv(3)", s -> {
            SharedReceiveQueue srq = srq(s, 0);
            End c = s.third(config -> config.withSrq(srq));
            s.expectRefusal(() -> s.receive(c, 1));
        });
        cases.add(RC, "an SRQ keeps to its size and the limits", "ibv_create_srq(3), ibv_modify_srq(3)", s -> {
            SharedReceiveQueue srq = srq(s, 0);
            IntStream.range(0, srq.capacity()).forEach(id -> srq.post(ReceiveRequest.of(id)));
            s.expectRefusal(Errno.ENOMEM, () -> srq.post(ReceiveRequest.of(0)));
            s.expectRefusal(Errno.EINVAL, () -> srq.arm(4 * srq.capacity()));
            s.expectRefusal(() ->
                    s.bench.own(s.bench.domain.createSrq(2 * s.target.device().maxSrqWr(), 1)));
            s.expectRefusal(() -> s.bench.own(
                    s.bench.domain.createSrq(1, 4 * s.target.device().maxSrqSge())));
        });
    }

    /** With receives numbered from 1. */
    private static SharedReceiveQueue srq(Scene s, int receives) {
        s.require(s.target.device().maxSrq() > 0, "the device has no SRQs");
        SharedReceiveQueue srq = s.bench.own(s.bench.domain.createSrq(7, 1));
        for (int id = 1; id <= receives; id++) {
            s.bench.receive(srq::post, ReceiveRequest.of(id, s.local(Memory.LOCAL, Memory.AREA)));
        }
        return srq;
    }

    private static void write(Scene s, End end, long id) {
        s.post(end, SendRequest.write(id, s.remote()));
    }
}
