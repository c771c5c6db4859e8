package io.fauxbric.checks.verbs.suite;

import static io.fauxbric.checks.verbs.suite.Cases.CONNECTED;
import static io.fauxbric.checks.verbs.suite.Cases.EVERY;
import static io.fauxbric.checks.verbs.suite.Cases.RC;
import static io.fauxbric.checks.verbs.suite.Cases.UNRELIABLE;

import io.fauxbric.checks.verbs.bench.Key;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.SendRequest;
import java.util.List;

/** The queue pair's state machine. */
final class StateCases {
    private static final String MODIFY = "ibv_modify_qp(3)";
    private static final String TABLE = "qp_state_table in Linux's core/verbs.c";
    private static final String OPERATIONS = "IBA C10-96, and ib_rvt_state_ops in Linux's sw/rdmavt/qp.c";
    private static final List<QpState> WAY_UP = List.of(QpState.INIT, QpState.RTR, QpState.RTS);

    private StateCases() {}

    static void addTo(Cases cases) {
        transitions(cases);
        posting(cases);
    }

    private static void transitions(Cases cases) {
        cases.add(EVERY, "each transition needs every required attribute", MODIFY, s -> {
            for (QpState state : WAY_UP) {
                QpAttributes required = s.bench.step(s.a, state, s.b);
                for (int bit = 2; bit <= required.mask(); bit <<= 1) {
                    QpAttributes fewer = required.without(bit);
                    if (fewer.mask() != required.mask()) {
                        s.expectRefusal(Errno.EINVAL, () -> s.a.qp.modify(fewer));
                    }
                }
                s.move(s.a, state);
                s.expect("a is " + state);
            }
        });
        cases.add(EVERY, "a state cannot be skipped, or gone back to", TABLE, s -> {
            s.expectRefusal(Errno.EINVAL, () -> s.move(s.a, QpState.RTR));
            s.move(s.a, QpState.INIT);
            s.expect("a is INIT");
            s.expectRefusal(Errno.EINVAL, () -> s.move(s.a, QpState.RTS));
            s.move(s.a, QpState.RTR, QpState.RTS);
            s.expect("a is RTS");
            for (QpState state : List.of(QpState.INIT, QpState.RTR, QpState.SQE)) {
                s.expectRefusal(Errno.EINVAL, () -> s.move(s.a, state));
            }
        });
        cases.add(EVERY, "an attribute of another transition or type is refused", TABLE, s -> {
            QpAttributes init = s.bench.step(s.a, QpState.INIT, s.b);
            s.expectRefusal(Errno.EINVAL, () -> s.a.qp.modify(init.with(QpAttribute.SQ_PSN, 1)));
            s.expectRefusal(
                    Errno.EINVAL,
                    () -> s.a.qp.modify(
                            init.with(s.type == QpType.UD ? QpAttribute.ACCESS_FLAGS : QpAttribute.QKEY, 1)));
        });
        cases.add(RC, "a value out of range is refused", MODIFY, s -> {
            refuse(s, QpState.INIT, QpAttribute.PORT, s.target.device().ports() + 1);
            s.move(s.a, QpState.INIT);
            s.expect("a is INIT");
            refuse(s, QpState.RTR, QpAttribute.PATH_MTU, 6);
            s.move(s.a, QpState.RTR);
            s.expect("a is RTR");
            refuse(s, QpState.RTS, QpAttribute.MAX_RD_ATOMIC, s.target.device().maxQpInitRdAtom() + 1);
        });
        cases.add(
                RC,
                "a P_Key index past the table is refused",
                "mlx5_ib_modify_qp in Linux's hw/mlx5/qp.c",
                s -> refuse(
                        s, QpState.INIT, QpAttribute.PKEY_INDEX, s.target.info().pkeyTableLength()));
        cases.add(RC, "RoCE needs a global route", "rdma_check_ah_attr in Linux's core/verbs.c", s -> {
            s.require(s.target.isRoce(), "the port is not RoCE");
            s.expectRefusal(Errno.EINVAL, () -> s.bench.own(s.bench.domain.createAh(Address.lid(s.target.port(), 1))));
        });
        cases.add(RC, "a query gives back what was set", "ibv_query_qp(3)", s -> {
            QpAttributes set = Scene.set(QpAttribute.TIMEOUT, 17)
                    .with(QpAttribute.RETRY_COUNT, 5)
                    .with(QpAttribute.RNR_RETRY, 3)
                    .with(QpAttribute.MIN_RNR_TIMER, 9)
                    .with(QpAttribute.SQ_PSN, 0x12_3456)
                    .with(QpAttribute.RQ_PSN, 0x65_4321)
                    .with(QpAttribute.MAX_RD_ATOMIC, 2)
                    .with(QpAttribute.MAX_DEST_RD_ATOMIC, 4)
                    .with(QpAttribute.PATH_MTU, 2);
            s.connect(s.a, s.b, set);
            s.expectValue("attributes", s.a.qp.query().without(~set.mask()), set);
            s.expectValue("peer is b", s.a.qp.query().get(QpAttribute.DEST_QP) == s.b.qp.number(), true);
        });
        cases.connected(EVERY, "only reset leaves the error state", TABLE, s -> {
            s.move(s.a, QpState.ERROR);
            s.move(s.b, QpState.ERROR);
            s.expect("a is ERROR", "b is ERROR");
            s.expectRefusal(Errno.EINVAL, () -> s.a.qp.modify(QpAttributes.to(QpState.RTS)));
            s.expectRefusal(Errno.EINVAL, () -> s.move(s.a, QpState.INIT));
            s.move(s.a, QpState.RESET);
            s.move(s.b, QpState.RESET);
            s.connect(s.a, s.b, QpAttributes.NONE);
            s.expectTraffic(s.a, 1);
        });
    }

    private static void posting(Cases cases) {
        cases.add(EVERY, "a receive is refused in reset and taken in init", "IBA C10-97.2.1", s -> {
            s.expectRefusal(Errno.EINVAL, () -> s.receive(s.b, 1));
            s.move(s.b, QpState.INIT);
            s.receive(s.b, 2);
            s.move(s.b, QpState.RTR, QpState.RTS);
            s.move(s.a, QpState.INIT, QpState.RTR, QpState.RTS);
            s.send(s.a, 3, 8);
            s.expect("a is RTS", "b is RTS", "a send#3 SEND", s.delivered(s.b, 2, 8));
        });
        cases.add(EVERY, "a send before ready-to-send is refused", OPERATIONS, s -> {
            s.expectRefusal(Errno.EINVAL, () -> s.send(s.a, 1, 8));
            s.move(s.a, QpState.INIT, QpState.RTR);
            s.expect("a is RTR");
            s.expectRefusal(Errno.EINVAL, () -> s.send(s.a, 2, 8));
        });
        cases.add(
                CONNECTED,
                "the first packet in ready-to-receive raises an event",
                "ibv_get_async_event(3), and rvt_comm_est in Linux",
                s -> {
                    s.move(s.a, QpState.INIT, QpState.RTR, QpState.RTS);
                    s.move(s.b, QpState.INIT, QpState.RTR);
                    s.expect("a is RTS", "b is RTR");
                    s.receive(s.b, 1);
                    s.send(s.a, 2, 8);
                    s.expect("a send#2 SEND", s.delivered(s.b, 1, 8), "b raises COMM_EST");
                    s.expectTraffic(s.a, 3);
                });
        cases.connected(EVERY, "the error state flushes what was posted, and what is posted later", OPERATIONS, s -> {
            s.receive(s.a, 1);
            s.receive(s.a, 2);
            s.move(s.a, QpState.ERROR);
            s.expect("a is ERROR", "a recv#1 FLUSHED", "a recv#2 FLUSHED");
            s.send(s.a, 3, 8);
            s.expect("a send#3 FLUSHED");
            s.receive(s.a, 4);
            s.expect("a recv#4 FLUSHED");
        });
        cases.connected(EVERY, "reset drops receives with no completion", OPERATIONS, s -> {
            s.receive(s.b, 1);
            s.move(s.a, QpState.RESET);
            s.move(s.b, QpState.RESET);
            s.expect("a is RESET", "b is RESET");
            s.connect(s.a, s.b, QpAttributes.NONE);
            s.expectTraffic(s.a, 2);
        });
        cases.connected(EVERY, "a drained send queue raises its event, and holds sends", OPERATIONS, s -> {
            s.a.qp.modify(QpAttributes.to(QpState.SQD).with(QpAttribute.SQD_NOTIFY, 1));
            s.expect("a is SQD", "a raises SQ_DRAINED");
            s.expectTraffic(s.b, 1);
            s.receive(s.b, 3);
            s.send(s.a, 4, 16);
            s.expect();
            s.a.qp.modify(QpAttributes.to(QpState.RTS));
            s.expect("a is RTS", "a send#4 SEND", s.delivered(s.b, 3, 16));
        });
        cases.connected(
                RC,
                "a send queue that is still draining cannot resume, but can be reset",
                "rxe_qp_chk_attr in Linux's sw/rxe/rxe_qp.c, and " + TABLE,
                s -> {
                    s.move(s.b, QpState.ERROR);
                    s.send(s.a, 1, 8);
                    s.expect("b is ERROR");
                    s.move(s.a, QpState.SQD);
                    s.expect("a is SQD");
                    s.expectRefusal(Errno.EINVAL, () -> s.a.qp.modify(QpAttributes.to(QpState.RTS)));
                    s.bench.attempt(() -> s.move(s.a, QpState.RESET));
                    s.expect("a is RESET");
                });
        cases.connected(UNRELIABLE, "a local error stops only the send queue", OPERATIONS, s -> {
            s.post(s.a, SendRequest.send(1, s.memory.local(Key.OUTSIDE, 0, 8)));
            s.expect("a send#1 LOCAL_PROTECTION_ERROR", "a is SQE");
            s.send(s.a, 2, 8);
            s.expect("a send#2 FLUSHED");
            s.expectTraffic(s.b, 3);
            s.a.qp.modify(QpAttributes.to(QpState.RTS));
            s.expect("a is RTS");
            s.expectTraffic(s.a, 5);
        });
    }

    private static void refuse(Scene s, QpState to, QpAttribute attribute, int value) {
        s.expectRefusal(
                Errno.EINVAL, () -> s.a.qp.modify(s.bench.step(s.a, to, s.b).with(attribute, value)));
    }
}
