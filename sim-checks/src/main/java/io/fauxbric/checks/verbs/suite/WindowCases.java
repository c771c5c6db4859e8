package io.fauxbric.checks.verbs.suite;

import static io.fauxbric.checks.verbs.bench.Memory.LOCAL;
import static io.fauxbric.checks.verbs.bench.Memory.REMOTE;
import static io.fauxbric.checks.verbs.bench.Memory.SOURCE;
import static io.fauxbric.checks.verbs.suite.Cases.CONNECTED;
import static io.fauxbric.checks.verbs.suite.Cases.RC;
import static io.fauxbric.checks.verbs.suite.ProtectionCases.expectDenied;

import io.fauxbric.checks.verbs.bench.Key;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.RemoteAddress;
import io.fauxbric.verbs.SendRequest;

/** Memory windows and invalidation. B binds, and a reaches through the window. */
final class WindowCases {
    private static final String ALLOC = "ibv_alloc_mw(3)";
    private static final int BYTES = 64;

    private WindowCases() {}

    static void addTo(Cases cases) {
        for (MemoryWindow.Type type : MemoryWindow.Type.values()) {
            eitherType(cases, type, type == MemoryWindow.Type.ONE ? "a type 1 window " : "a type 2 window ");
        }
        cases.connected(RC, "a type 1 window is bound again under a new key", "ibv_bind_mw(3)", s -> {
            RemoteAddress old = open(s, MemoryWindow.Type.ONE);
            RemoteAddress fresh = bind(s, 2, MemoryWindow.Type.ONE, Key.GOOD, old.key(), BYTES);
            s.expect("b send#2 BIND_MW");
            expectWritten(s, 3, fresh);
            expectDenied(s, write(s, 4, old, 8));
        });
        cases.connected(RC, "a type 1 window is closed by a bind of no byte", ALLOC, s -> {
            RemoteAddress closed = bind(
                    s,
                    2,
                    MemoryWindow.Type.ONE,
                    Key.GOOD,
                    open(s, MemoryWindow.Type.ONE).key(),
                    0);
            s.expect("b send#2 BIND_MW");
            expectDenied(s, write(s, 3, closed, 8));
        });
        cases.connected(RC, "a bound type 2 window cannot be bound again", "IBA o10-37.2.30", s -> {
            bind(
                    s,
                    2,
                    MemoryWindow.Type.TWO,
                    Key.GOOD,
                    open(s, MemoryWindow.Type.TWO).key(),
                    BYTES);
            s.expect("b send#2 MW_BIND_ERROR", "b is ERROR");
        });
        cases.connected(RC, "a type 2 window serves only the QP that bound it", "unit test CrossQpRead", s -> {
            s.post(s.b, write(s, 2, open(s, MemoryWindow.Type.TWO), 8));
            s.expect("b send#2 REMOTE_ACCESS_ERROR", "a is ERROR", "b is ERROR", "a raises QP_ACCESS_ERR");
        });
        cases.connected(CONNECTED, "a local invalidate frees a type 2 window", ALLOC, s -> {
            RemoteAddress old = open(s, MemoryWindow.Type.TWO);
            s.post(s.b, SendRequest.invalidate(2, old.key()));
            s.expect("b send#2 LOCAL_INVALIDATE");
            RemoteAddress fresh = bind(s, 3, MemoryWindow.Type.TWO, Key.GOOD, old.key(), BYTES);
            s.expect("b send#3 BIND_MW");
            expectWritten(s, 4, fresh);
            if (s.type == QpType.RC) {
                expectDenied(s, write(s, 5, old, 8));
            }
        });
        cases.connected(RC, "a send with invalidate closes a type 2 window", ALLOC, s -> {
            RemoteAddress window = open(s, MemoryWindow.Type.TWO);
            s.bench.observer.nameKey(window.key(), "the window");
            s.receive(s.b, 2);
            s.post(s.a, SendRequest.send(3, s.local(SOURCE, 8)).withInvalidate(window.key()));
            s.expect("a send#3 SEND", s.delivered(s.b, 2, 8) + " invalidated the window");
            expectDenied(s, write(s, 4, window, 8));
        });
        cases.connected(
                RC,
                "a type 1 window over another domain's region is refused",
                "ibv_bind_mw in infiniband/verbs.h",
                s -> {
                    int key = initialKey(s, MemoryWindow.Type.ONE);
                    s.expectRefusal(Errno.EPERM, () -> bind(s, 1, MemoryWindow.Type.ONE, Key.FOREIGN, key, BYTES));
                });
        cases.connected(RC, "another QP cannot invalidate a type 2 window", "unit test CrossQpInvalidate", s -> {
            s.post(s.a, SendRequest.invalidate(2, open(s, MemoryWindow.Type.TWO).key()));
            s.expect("a send#2 MW_BIND_ERROR", "a is ERROR");
        });
        cases.connected(
                RC,
                "a send that cannot invalidate its key fails the receive, and gets no answer",
                "unit test SendWithInvalidateBadRkey, which quotes IBA 9.9.6.3",
                s -> {
                    s.receive(s.b, 2);
                    s.post(
                            s.a,
                            SendRequest.send(3)
                                    .withInvalidate(
                                            open(s, MemoryWindow.Type.ONE).key()));
                    s.expect("b recv#2 MW_BIND_ERROR", "b is ERROR");
                });
        cases.connected(
                RC, "a type 1 window cannot be invalidated", "IBA o10-37.2.26, unit test CrossQpInvalidate", s -> {
                    s.post(
                            s.b,
                            SendRequest.invalidate(
                                    2, open(s, MemoryWindow.Type.ONE).key()));
                    s.expect("b send#2 MW_BIND_ERROR", "b is ERROR");
                });
    }

    private static void eitherType(Cases cases, MemoryWindow.Type type, String window) {
        cases.connected(
                CONNECTED, window + "opens what it was bound to", ALLOC, s -> expectWritten(s, 2, open(s, type)));
        cases.connected(RC, window + "ends at its own bounds", "unit test BufferMwTest.WriteExceedRear", s -> {
            RemoteAddress start = open(s, type);
            expectDenied(s, write(s, 2, new RemoteAddress(start.address() + BYTES, start.key()), 1));
        });
        cases.connected(
                RC,
                window + "has only its own rights",
                "ibv_bind_mw(3)",
                s -> expectDenied(s, SendRequest.read(2, open(s, type), s.local(LOCAL, 8))));
        cases.connected(RC, window + "holds its region until it is freed", ALLOC, s -> {
            RemoteAddress start = open(s, type);
            s.expectRefusal(s.memory.region(Key.GOOD)::close);
            s.bench.closeWindows();
            expectDenied(s, write(s, 2, start, 8));
        });
        cases.connected(RC, window + "needs a region with the right to bind", "IBA C10-73", s -> {
            bind(s, 1, type, Key.LOCAL_ONLY, initialKey(s, type), BYTES);
            s.expect("b send#1 MW_BIND_ERROR", "b is ERROR");
        });
        cases.connected(RC, window + "must lie within its region", "IBA C10-75", s -> {
            bind(s, 1, type, Key.OUTSIDE, initialKey(s, type), BYTES);
            s.expect("b send#1 MW_BIND_ERROR", "b is ERROR");
        });
    }

    private static int initialKey(Scene s, MemoryWindow.Type type) {
        s.require(s.target.device().maxMw() > 0, "the device has no memory windows");
        return s.bench.window(type).initialKey();
    }

    /** Binds for writing, as request 1. */
    private static RemoteAddress open(Scene s, MemoryWindow.Type type) {
        RemoteAddress start = bind(s, 1, type, Key.GOOD, initialKey(s, type), BYTES);
        s.expect("b send#1 BIND_MW");
        return start;
    }

    private static RemoteAddress bind(Scene s, long id, MemoryWindow.Type type, Key region, int lastKey, int length) {
        RemoteAddress start =
                new RemoteAddress(s.memory.remote(region, REMOTE).address(), MemoryWindow.nextKey(lastKey));
        s.post(
                s.b,
                SendRequest.bind(
                        id,
                        new SendRequest.Binding(
                                s.bench.window(type),
                                start.key(),
                                s.memory.region(region),
                                start.address(),
                                length,
                                Access.REMOTE_WRITE.bit())));
        return start;
    }

    private static SendRequest write(Scene s, long id, RemoteAddress to, int length) {
        return SendRequest.write(id, to, s.local(SOURCE, length));
    }

    private static void expectWritten(Scene s, long id, RemoteAddress window) {
        s.post(s.a, write(s, id, window, BYTES));
        s.copied(SOURCE, REMOTE, BYTES);
        s.expect("a send#" + id + " RDMA_WRITE");
    }
}
