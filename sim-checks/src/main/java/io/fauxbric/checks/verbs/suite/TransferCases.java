package io.fauxbric.checks.verbs.suite;

import static io.fauxbric.checks.verbs.bench.Memory.LOCAL;
import static io.fauxbric.checks.verbs.bench.Memory.REMOTE;
import static io.fauxbric.checks.verbs.bench.Memory.SOURCE;
import static io.fauxbric.checks.verbs.suite.Cases.CONNECTED;
import static io.fauxbric.checks.verbs.suite.Cases.EVERY;
import static io.fauxbric.checks.verbs.suite.Cases.RC;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.checks.verbs.bench.Bench;
import io.fauxbric.checks.verbs.bench.End;
import io.fauxbric.checks.verbs.bench.Key;
import io.fauxbric.checks.verbs.bench.Memory;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Requests that succeed. */
final class TransferCases {
    private static final String POST = "ibv_post_send(3), ibv_poll_cq(3)";

    private TransferCases() {}

    static void addTo(Cases cases) {
        sends(cases);
        oneSided(cases);
    }

    private static void sends(Cases cases) {
        cases.connected(EVERY, "sends of no byte, one packet and several arrive", POST, s -> {
            int id = 0;
            for (int length : List.of(1, Bench.PATH_MTU, Bench.PATH_MTU + 1, 900)) {
                s.receive(s.b, ++id);
                s.send(s.a, ++id, length);
                s.expect("a send#" + id + " SEND", s.delivered(s.b, id - 1, length));
            }
            s.receive(s.b, 20);
            s.post(s.a, SendRequest.send(21));
            s.expect("a send#21 SEND", s.delivered(s.b, 20, 0));
        });
        cases.connected(EVERY, "a send carries an immediate value", POST, s -> {
            s.receive(s.b, 1);
            s.post(s.a, SendRequest.send(2, s.local(SOURCE, 8)).withImmediate(0x0102_0304));
            s.expect("a send#2 SEND", s.delivered(s.b, 1, 8).replace("bytes", "bytes immediate " + 0x0102_0304));
        });
        cases.connected(EVERY, "inline data needs no key, and is copied at once", POST, s -> {
            byte[] data = s.memory.bytes().asSlice(SOURCE, 48).toArray(JAVA_BYTE);
            s.receive(s.b, 1);
            s.post(s.a, SendRequest.send(2).withInline(MemorySegment.ofArray(data)));
            Arrays.fill(data, (byte) 0);
            s.expect("a send#2 SEND", s.delivered(s.b, 1, 48));
        });
        cases.connected(CONNECTED, "gather and scatter lists need not line up", POST, s -> {
            s.receive(s.b, 1, s.local(LOCAL + 700, 100), s.local(LOCAL, 300), s.local(LOCAL + 400, 250));
            s.post(s.a, SendRequest.send(2, s.local(1000, 250), s.local(10, 7), s.local(2000, 243)));
            s.copied(1000, LOCAL + 700, 100);
            s.copied(1100, LOCAL, 150);
            s.copied(10, LOCAL + 150, 7);
            s.copied(2000, LOCAL + 157, 143);
            s.copied(2143, LOCAL + 400, 100);
            s.expect("a send#2 SEND", "b recv#1 RECEIVE 500 bytes");
        });
        cases.add(EVERY, "only signalled sends complete, and in order", POST, s -> {
            End c = s.third(QpConfig::withSelectiveSignalling);
            IntStream.rangeClosed(1, 3).forEach(id -> s.receive(s.a, id));
            s.send(c, 4, 8);
            s.post(c, SendRequest.send(5, s.local(SOURCE, 9)).signalled());
            s.send(c, 6, 10);
            s.expect("c send#5 SEND", s.delivered(s.a, 1, 8), s.delivered(s.a, 2, 9), s.delivered(s.a, 3, 10));
        });
        cases.add(CONNECTED, "sequence numbers wrap at 24 bits", "BTH_PSN_MASK in Linux's sw/rxe", s -> {
            s.connect(s.a, s.b, Scene.set(QpAttribute.SQ_PSN, 0xff_fffe).with(QpAttribute.RQ_PSN, 0xff_fffe));
            s.receive(s.b, 1);
            s.send(s.a, 2, 1000);
            s.expect("a send#2 SEND", s.delivered(s.b, 1, 1000));
            s.expectTraffic(s.a, 3);
        });
    }

    private static void oneSided(Cases cases) {
        cases.connected(CONNECTED, "a write uses no receive, unless it has an immediate value", POST, s -> {
            s.receive(s.b, 1);
            s.post(s.a, SendRequest.write(2, s.remote(), s.local(SOURCE, 600)));
            s.copied(SOURCE, REMOTE, 600);
            s.expect("a send#2 RDMA_WRITE");
            s.post(s.a, SendRequest.write(3, s.remote(), s.local(700, 300)).withImmediate(7));
            s.copied(700, REMOTE, 300);
            s.expect("a send#3 RDMA_WRITE", "b recv#1 RECEIVE_RDMA_WITH_IMMEDIATE 300 bytes immediate 7");
        });
        cases.connected(RC, "a read scatters what it fetches", POST, s -> {
            s.post(s.a, SendRequest.read(1, s.remote(), s.local(LOCAL + 500, 300), s.local(LOCAL, 400)));
            s.copied(REMOTE, LOCAL + 500, 300);
            s.copied(REMOTE + 300, LOCAL, 400);
            s.expect("a send#1 RDMA_READ 700 bytes");
        });
        cases.connected(RC, "a write or read of no byte needs no key", "check_rkey in Linux's sw/rxe/rxe_resp.c", s -> {
            s.post(s.a, SendRequest.write(1, s.memory.remote(Key.STALE, REMOTE)));
            s.post(s.a, SendRequest.read(2, s.memory.remote(Key.STALE, REMOTE)));
            s.expect("a send#1 RDMA_WRITE", "a send#2 RDMA_READ");
        });
        cases.connected(RC, "a fenced send waits for the read before it", "IBA 10.8.3.3", s -> {
            s.receive(s.b, 1);
            s.post(s.a, SendRequest.read(2, s.remote(), s.local(LOCAL + Memory.AREA, 800)));
            s.post(s.a, SendRequest.send(3, s.local(LOCAL + Memory.AREA, 800)).fenced());
            s.copied(REMOTE, LOCAL + Memory.AREA, 800);
            s.copied(REMOTE, LOCAL, 800);
            s.expect("a send#2 RDMA_READ 800 bytes", "a send#3 SEND", "b recv#1 RECEIVE 800 bytes");
        });
        cases.connected(RC, "a read sees the write before it", POST, s -> {
            s.post(s.a, SendRequest.write(1, s.remote(), s.local(SOURCE, 800)));
            s.post(s.a, SendRequest.read(2, s.remote(), s.local(LOCAL, 800)));
            s.copied(SOURCE, REMOTE, 800);
            s.copied(SOURCE, LOCAL, 800);
            s.expect("a send#1 RDMA_WRITE", "a send#2 RDMA_READ 800 bytes");
        });
        cases.connected(RC, "fetch-and-add returns the old word, and wraps", POST, s -> {
            s.require(s.target.device().atomics(), "the device has no atomics");
            s.post(s.a, SendRequest.fetchAdd(1, s.remote(), -1, s.local(LOCAL, 8)));
            s.copied(REMOTE, LOCAL, 8);
            s.stored(REMOTE, s.word(REMOTE) - 1);
            s.expect("a send#1 FETCH_ADD 8 bytes");
        });
        cases.connected(RC, "compare-and-swap swaps only on a match", POST, s -> {
            s.require(s.target.device().atomics(), "the device has no atomics");
            s.post(s.a, SendRequest.compareSwap(1, s.remote(), s.word(REMOTE) + 1, 5, s.local(LOCAL, 8)));
            s.copied(REMOTE, LOCAL, 8);
            s.expect("a send#1 COMPARE_SWAP 8 bytes");
            s.post(s.a, SendRequest.compareSwap(2, s.remote(), s.word(REMOTE), 6, s.local(LOCAL + 8, 8)));
            s.copied(REMOTE, LOCAL + 8, 8);
            s.stored(REMOTE, 6);
            s.expect("a send#2 COMPARE_SWAP 8 bytes");
        });
    }
}
