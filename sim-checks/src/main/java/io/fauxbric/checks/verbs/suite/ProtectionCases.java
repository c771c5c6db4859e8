package io.fauxbric.checks.verbs.suite;

import static io.fauxbric.checks.verbs.bench.Memory.LOCAL;
import static io.fauxbric.checks.verbs.bench.Memory.REMOTE;
import static io.fauxbric.checks.verbs.bench.Memory.SOURCE;
import static io.fauxbric.checks.verbs.suite.Cases.RC;
import static io.fauxbric.checks.verbs.suite.Cases.UC;
import static io.fauxbric.checks.verbs.suite.Cases.UNRELIABLE;

import io.fauxbric.checks.verbs.bench.End;
import io.fauxbric.checks.verbs.bench.Key;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.SendRequest;
import java.util.List;

/** Keys, bounds, rights and lengths, and what breaking them does to each side. */
final class ProtectionCases {
    private ProtectionCases() {}

    static void addTo(Cases cases) {
        local(cases);
        remote(cases);
        requests(cases);
    }

    private static void local(Cases cases) {
        for (Key key : List.of(Key.STALE, Key.FOREIGN, Key.OUTSIDE)) {
            cases.connected(
                    RC,
                    "a send from " + key + " memory fails, and flushes",
                    "unit tests SendInvalidLkey, FlushErrorPollTogether",
                    s -> {
                        s.receive(s.a, 1);
                        s.receive(s.b, 2);
                        s.post(s.a, SendRequest.send(3, s.memory.local(key, SOURCE, 8)));
                        s.expect("a send#3 LOCAL_PROTECTION_ERROR", "a is ERROR", "a recv#1 FLUSHED");
                    });
        }
        for (Key key : List.of(Key.STALE, Key.FOREIGN, Key.OUTSIDE, Key.READ_ONLY)) {
            cases.connected(
                    RC,
                    "a receive into " + key + " memory fails both sides",
                    "unit tests BadRecvLkey, RecvPayloadExceedMr",
                    s -> {
                        s.receive(s.b, 1, s.memory.local(key, LOCAL, 64));
                        s.receive(s.b, 2);
                        s.send(s.a, 3, 8);
                        s.expect(
                                "a send#3 REMOTE_OPERATION_ERROR",
                                "b recv#1 LOCAL_PROTECTION_ERROR",
                                "b recv#2 FLUSHED",
                                "a is ERROR",
                                "b is ERROR");
                    });
            cases.connected(
                    RC,
                    "a read into " + key + " memory fails",
                    "unit tests ReadInvalidLkey, MissingSrcLocalWrite",
                    s -> {
                        s.post(s.a, SendRequest.read(1, s.remote(), s.memory.local(key, LOCAL, 8)));
                        s.expect("a send#1 LOCAL_PROTECTION_ERROR", "a is ERROR");
                    });
        }
        cases.add(RC, "an unsignalled request completes if it fails", "IBA 10.7.3.1", s -> {
            End c = s.third(QpConfig::withSelectiveSignalling);
            s.post(c, SendRequest.send(1, s.memory.local(Key.OUTSIDE, SOURCE, 8)));
            s.send(c, 2, 8);
            s.expect("c send#1 LOCAL_PROTECTION_ERROR", "c send#2 FLUSHED", "c is ERROR");
        });
        cases.connected(RC, "too small a receive fails both sides", "unit test SendWithTooSmallRecv", s -> {
            s.receive(s.b, 1, s.local(LOCAL, 7));
            s.send(s.a, 2, 8);
            s.expect("a send#2 REMOTE_INVALID_REQUEST", "b recv#1 LOCAL_LENGTH_ERROR", "a is ERROR", "b is ERROR");
        });
    }

    private static void remote(Cases cases) {
        for (Key key : List.of(Key.STALE, Key.FOREIGN, Key.OUTSIDE, Key.LOCAL_ONLY)) {
            cases.connected(
                    RC,
                    "a write to " + key + " memory fails both sides",
                    "unit tests WriteInvalidRkey, WriteExceedRear",
                    s -> expectDenied(s, SendRequest.write(1, s.memory.remote(key, REMOTE), s.local(SOURCE, 9))));
            cases.connected(
                    RC,
                    "a read of " + key + " memory fails both sides",
                    "unit tests ReadInvalidRkey, ReadExceedRear",
                    s -> expectDenied(s, SendRequest.read(1, s.memory.remote(key, REMOTE), s.local(LOCAL, 9))));
            cases.connected(
                    UC, "a write to " + key + " memory is dropped", "rxe_responder in Linux's sw/rxe/rxe_resp.c", s -> {
                        s.post(s.a, SendRequest.write(1, s.memory.remote(key, REMOTE), s.local(SOURCE, 9)));
                        s.expect("a send#1 RDMA_WRITE");
                        s.expectTraffic(s.a, 2);
                    });
        }
        cases.connected(RC, "an atomic needs its own right", "unit test MissingDstRemoteAtomic", s -> {
            s.require(s.target.device().atomics(), "the device has no atomics");
            expectDenied(s, SendRequest.fetchAdd(1, s.memory.remote(Key.READ_ONLY, REMOTE), 1, s.local(LOCAL, 8)));
        });
        cases.connected(
                RC,
                "a denied write with an immediate value fails its receive",
                "unit test WriteImmDataInvalidRKey",
                s -> {
                    s.receive(s.b, 1);
                    s.post(
                            s.a,
                            SendRequest.write(2, s.memory.remote(Key.STALE, REMOTE), s.local(SOURCE, 8))
                                    .withImmediate(1));
                    s.expect("a send#2 REMOTE_ACCESS_ERROR", "b recv#1 LOCAL_ACCESS_ERROR", "a is ERROR", "b is ERROR");
                });
    }

    private static void requests(Cases cases) {
        cases.add(RC, "a write needs the responder's leave", "check_op_valid in Linux's sw/rxe/rxe_resp.c", s -> {
            s.connect(s.a, s.b, Scene.set(QpAttribute.ACCESS_FLAGS, Access.REMOTE_READ.bit()));
            expectInvalid(s, SendRequest.write(1, s.remote(), s.local(SOURCE, 8)));
        });
        cases.add(RC, "a read needs a responder with resources", "check_resource in Linux's sw/rxe/rxe_resp.c", s -> {
            s.connect(s.a, s.b, Scene.set(QpAttribute.MAX_DEST_RD_ATOMIC, 0));
            expectInvalid(s, SendRequest.read(1, s.remote(), s.local(LOCAL, 8)));
        });
        cases.connected(RC, "an atomic must be aligned", "unit test FetchAddUnaligned", s -> {
            s.require(s.target.device().atomics(), "the device has no atomics");
            expectInvalid(s, SendRequest.fetchAdd(1, s.memory.remote(Key.GOOD, REMOTE + 4), 1, s.local(LOCAL, 8)));
        });
        cases.add(
                RC,
                "packets longer than the responder's MTU are refused",
                "check_rkey in Linux's sw/rxe/rxe_resp.c",
                s -> {
                    s.connect(s.a, Scene.set(QpAttribute.PATH_MTU, QpAttribute.mtuCode(512)), s.b, QpAttributes.NONE);
                    expectInvalid(s, SendRequest.write(1, s.remote(), s.local(SOURCE, 900)));
                });
        cases.connected(
                UNRELIABLE,
                "a read is no operation of this type",
                "ibv_post_send(3), unit test LoopbackUdQpTest.Read",
                s -> {
                    s.bench.attempt(() -> s.post(s.a, SendRequest.read(1, s.remote(), s.local(LOCAL, 8))));
                    s.expect("a send#1 LOCAL_QP_OPERATION_ERROR", "a is SQE");
                });
    }

    /** No receive can carry the responder's error, so an event does: {@code ibv_get_async_event(3)}. */
    static void expectDenied(Scene s, SendRequest request) {
        s.post(s.a, request);
        s.expect(
                "a send#" + request.id() + " REMOTE_ACCESS_ERROR",
                "a is ERROR",
                "b is ERROR",
                "b raises QP_ACCESS_ERR");
    }

    private static void expectInvalid(Scene s, SendRequest request) {
        s.bench.attempt(() -> s.post(s.a, request));
        s.expect("a send#1 REMOTE_INVALID_REQUEST", "a is ERROR", "b is ERROR", "b raises QP_REQ_ERR");
    }
}
