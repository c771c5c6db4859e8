package io.fauxbric.checks.gni;

import static io.fauxbric.checks.gni.Case.Basis.ASSUMED;
import static io.fauxbric.checks.gni.Case.Basis.CLIENTS;
import static io.fauxbric.checks.gni.Case.Basis.HEADER;
import static io.fauxbric.checks.gni.Scene.expect;
import static io.fauxbric.gni.ReturnCode.ALIGNMENT_ERROR;
import static io.fauxbric.gni.ReturnCode.DESCRIPTOR_ERROR;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.ILLEGAL_OP;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static io.fauxbric.gni.ReturnCode.PERMISSION_ERROR;
import static io.fauxbric.gni.ReturnCode.SIZE_ERROR;
import static io.fauxbric.gni.ReturnCode.SUCCESS;
import static io.fauxbric.gni.ReturnCode.TRANSACTION_ERROR;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.gni.Atomic;
import io.fauxbric.gni.Atomic.Operation;
import io.fauxbric.gni.Cq;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.Generation;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.MemoryFlag;
import io.fauxbric.gni.MemoryHandle;
import io.fauxbric.gni.Notify;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Transfer;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** Puts, gets, atomics, chains and CQ writes. */
final class PostCases {
    static final List<Case> ALL = List.of(
            new Case(
                    "an FMA put needs no alignment and no local handle",
                    CLIENTS,
                    s -> move(
                            s,
                            Post.Type.FMA_PUT,
                            new Location(s.a().region.address() + 1, MemoryHandle.NONE),
                            s.b().region.plus(3),
                            5)),
            new Case(
                    "an FMA get moves its bytes",
                    HEADER,
                    s -> move(
                            s,
                            Post.Type.FMA_GET,
                            s.a().region.plus(8),
                            s.b().region.plus(4),
                            100)),
            new Case(
                    "a BTE put moves its bytes",
                    HEADER,
                    s -> move(
                            s,
                            Post.Type.RDMA_PUT,
                            s.a().region.plus(1),
                            s.b().region.plus(2),
                            9001)),
            new Case(
                    "a BTE get moves its bytes",
                    HEADER,
                    s -> move(s, Post.Type.RDMA_GET, s.a().region, s.b().region, Side.BYTES)),
            new Case("a get is aligned to 4 bytes, on Gemini at both ends", CLIENTS, s -> {
                for (Post.Type type : List.of(Post.Type.FMA_GET, Post.Type.RDMA_GET)) {
                    expect("an odd length", ALIGNMENT_ERROR, () -> s.a().finish(s.move(type, 6)));
                    expect(
                            "an odd source",
                            ALIGNMENT_ERROR,
                            () -> s.a().finish(Post.of(
                                    type, s.a().region, s.b().region.plus(2), 8)));
                    expect(
                            "an odd target",
                            isGemini(s) ? ALIGNMENT_ERROR : SUCCESS,
                            () -> s.a().finish(Post.of(type, s.a().region.plus(1), s.b().region, 8)));
                }
            }),
            new Case("an FMA put may be empty, and a get may not", HEADER, s -> {
                expect("the put", s.a().finish(s.move(Post.Type.FMA_PUT, 0)).code(), SUCCESS);
                expect("the get", INVALID_PARAM, () -> s.a().finish(s.move(Post.Type.FMA_GET, 0)));
            }),
            new Case("bounds are whole pages, and passing them fails the completion for good", CLIENTS, s -> {
                Location small = s.b().nic.register(s.b().memory.asSlice(0, 10), null);
                expect(
                        "inside the page",
                        s.a().finish(Post.of(Post.Type.FMA_GET, s.a().region, small.plus(4092), 4))
                                .code(),
                        SUCCESS);
                expectFatal(s.a().finish(Post.of(Post.Type.FMA_GET, s.a().region, small.plus(4096), 4)));
            }),
            new Case("a stale handle fails the completion for good", CLIENTS, s -> {
                s.b().nic.deregister(s.b().region.handle());
                expectFatal(s.a().finish(s.move(Post.Type.FMA_PUT, 8)));
            }),
            new Case("a read-only region is not written", HEADER, s -> {
                Location theirs = s.b().nic.register(s.b().memory, null, MemoryFlag.READ_ONLY);
                Location ours = s.a().nic.register(s.a().memory, null, MemoryFlag.READ_ONLY);
                expect(
                        "a get into one",
                        PERMISSION_ERROR,
                        () -> s.a().finish(Post.of(Post.Type.RDMA_GET, ours, theirs, 8)));
                expectFatal(s.a().finish(Post.of(Post.Type.RDMA_PUT, ours, theirs, 8)));
            }),
            new Case("a post is given back once, and its events carry the endpoint's data", HEADER, s -> {
                s.a().endpoint.setEventData(0x7f00_0011, 0x7f00_0022);
                s.a().endpoint.post(s.move(Post.Type.FMA_PUT, 8).withId(5).notifying(Notify.GLOBAL, Notify.REMOTE));
                CqEvent event = s.a().next(s.a().sent);
                int high = isGemini(s) ? 0x7f00_0000 : 0;
                expect(
                        "the ids",
                        List.of(event.id(), s.b().next(s.b().arrived).id()),
                        List.of(high | 0x11, high | 0x22));
                expect("the post", s.a().sent.completed(event), new Cq.Completion(5, SUCCESS));
                expect("asking again", DESCRIPTOR_ERROR, () -> s.a().sent.completed(event));
            }),
            new Case(
                    "two local events need DUAL_EVENTS",
                    HEADER,
                    s -> expect(
                            "the post",
                            INVALID_PARAM,
                            () -> s.a().finish(s.move(Post.Type.RDMA_PUT, 8).notifying(Notify.LOCAL, Notify.GLOBAL)))),
            new Case("the CQ's size caps the outstanding posts, which also hold up an unbind", HEADER, s -> {
                expect(
                        "posting on",
                        ERROR_RESOURCE,
                        () -> IntStream.range(0, 1100)
                                .forEach(_ -> s.a().endpoint.post(s.move(Post.Type.FMA_PUT, 8))));
                expect("unbind", NOT_DONE, s.a().endpoint::unbind);
            }),
            new Case("a sync flag follows its put", HEADER, s -> {
                s.a().memory.set(JAVA_LONG, 0, 3);
                s.a().endpoint
                        .post(s.move(Post.Type.FMA_PUT_W_SYNCFLAG, 8)
                                .withValue(4, s.b().region.address() + 64));
                s.b().await(() -> s.a().sent.poll());
                expect(
                        "the words",
                        List.of(s.b().memory.get(JAVA_LONG, 0), s.b().memory.get(JAVA_LONG, 64)),
                        List.of(3L, 4L));
            }),
            new Case("a chain gives one event, and holds only FMA posts", HEADER, s -> {
                s.a().memory.fill((byte) 1);
                List<Transfer> links = List.of(
                        new Transfer(s.a().endpoint, s.a().region, s.b().region.plus(3), 1, Atomic.NONE));
                s.a().endpoint.postChain(s.move(Post.Type.FMA_PUT, 2).withId(6), links);
                expect("the post", s.a().sent.completed(s.a().next(s.a().sent)).id(), 6L);
                expect("the bytes", s.b().read(s.b().region.address(), 5), new byte[] {1, 1, 0, 1, 0});
                expect("another event", s.a().sent.poll(), Optional.empty());
                expect(
                        "a BTE chain",
                        INVALID_PARAM,
                        () -> s.a().endpoint.postChain(s.move(Post.Type.RDMA_PUT, 2), links));
                expect(
                        "over 1 GiB",
                        SIZE_ERROR,
                        () -> s.a().endpoint.postChain(s.move(Post.Type.FMA_PUT, 1 << 30), links));
            }),
            new Case("atomics of the first generation", CLIENTS, s -> {
                atomic(s, Atomic.firstGeneration(Operation.ADD, -3, 0), 12, 9);
                atomic(s, Atomic.firstGeneration(Operation.AND, 10, 0), 12, 8);
                atomic(s, Atomic.firstGeneration(Operation.OR, 10, 0).withoutFetch(), 12, 14);
                atomic(s, Atomic.firstGeneration(Operation.XOR, 10, 0), 12, 6);
                atomic(s, Atomic.firstGeneration(Operation.AND_XOR, 10, 1), 12, 9);
                atomic(s, Atomic.firstGeneration(Operation.COMPARE_SWAP, 12, 5), 12, 5);
                atomic(s, Atomic.firstGeneration(Operation.COMPARE_SWAP, 11, 5), 12, 12);
            }),
            new Case("atomics of the second generation, which Gemini refuses", ASSUMED, s -> {
                Atomic swap = Atomic.secondGeneration(Operation.SWAP, 8, 7, 0);
                if (isGemini(s)) {
                    expect("a swap", ILLEGAL_OP, () -> atomic(s, swap, 1, 7));
                    return;
                }
                atomic(s, swap, 1, 7);
                atomic(s, Atomic.secondGeneration(Operation.MIN, 8, -1, 0), 1, -1);
                atomic(s, Atomic.secondGeneration(Operation.MAX, 4, 1, 0), 0x5_ffff_ffffL, 0x5_0000_0001L);
                atomic(s, Atomic.secondGeneration(Operation.ADD, 4, 1, 0), 0x5_ffff_ffffL, 0x5_0000_0000L);
                atomic(
                        s,
                        Atomic.secondGeneration(Operation.FLOAT_ADD, 4, Float.floatToIntBits(1.5f), 0),
                        Float.floatToIntBits(2),
                        Float.floatToIntBits(3.5f));
                atomic(
                        s,
                        Atomic.secondGeneration(Operation.FLOAT_MIN, 8, Double.doubleToLongBits(-2), 0),
                        Double.doubleToLongBits(-1),
                        Double.doubleToLongBits(-2));
            }));

    private PostCases() {}

    private static boolean isGemini(Scene s) {
        return s.a().ugni.generation() == Generation.GEMINI;
    }

    private static void expectFatal(CqEvent event) {
        expect(
                "the code and whether it is recoverable",
                List.of(event.code(), event.recoverable()),
                List.of(TRANSACTION_ERROR, false));
    }

    private static void move(Scene s, Post.Type type, Location local, Location remote, int bytes) {
        Side from = type.isGet() ? s.b() : s.a();
        Side to = type.isGet() ? s.a() : s.b();
        byte[] pattern = new byte[Side.BYTES];
        new SplittableRandom(bytes).nextBytes(pattern);
        from.memory.copyFrom(MemorySegment.ofArray(pattern));
        byte[] expected = new byte[Side.BYTES];
        System.arraycopy(
                from.read((type.isGet() ? remote : local).address(), bytes),
                0,
                expected,
                (int) ((type.isGet() ? local : remote).address() - to.memory.address()),
                bytes);
        expect(
                "the completion",
                s.a().finish(Post.of(type, local, remote, bytes)).code(),
                SUCCESS);
        expect("the target's memory", to.memory.toArray(JAVA_BYTE), expected);
    }

    private static void atomic(Scene s, Atomic atomic, long before, long after) {
        s.a().memory.set(JAVA_LONG, 0, 0);
        s.b().memory.set(JAVA_LONG, 0, before);
        s.a().finish(Post.atomic(atomic, s.a().region, s.b().region));
        long fetched = !atomic.fetches() ? 0 : atomic.bytes() == Long.BYTES ? before : before & 0xffff_ffffL;
        expect(
                "what " + atomic + " fetched and stored",
                List.of(s.a().memory.get(JAVA_LONG, 0), s.b().memory.get(JAVA_LONG, 0)),
                List.of(fetched, after));
    }
}
