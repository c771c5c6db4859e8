package io.fauxbric.checks.gni;

import static io.fauxbric.checks.gni.Rig.refused;
import static io.fauxbric.gni.ReturnCode.ALIGNMENT_ERROR;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static io.fauxbric.gni.ReturnCode.SIZE_ERROR;
import static io.fauxbric.gni.ReturnCode.SUCCESS;
import static io.fauxbric.gni.ReturnCode.TRANSACTION_ERROR;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.gni.Atomic;
import io.fauxbric.gni.Cq;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.MemoryFlag;
import io.fauxbric.gni.MemoryHandle;
import io.fauxbric.gni.Nic;
import io.fauxbric.gni.Notify;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Transfer;
import io.fauxbric.gni.device.CqEntry;
import io.fauxbric.gni.device.SimCq;
import io.fauxbric.gni.device.Status;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The limits of posts, and their events. */
class PostTest {
    private final Rig rig = Rig.pair();
    private final Side a = rig.a();
    private final Side b = rig.b();
    private final Post put = rig.scene().move(Post.Type.FMA_PUT, 8);

    private Transfer link(Location remote, long bytes) {
        return new Transfer(a.endpoint, a.region, remote, bytes, Atomic.NONE);
    }

    @Test
    void anFmaPutReadsItsBytesDuringTheCallAndABtePutWhenItLands() {
        a.memory.set(JAVA_LONG, 0, 1);
        a.endpoint.post(put);
        a.endpoint.post(Post.of(Post.Type.RDMA_PUT, a.region, b.region.plus(8), 8));
        a.memory.set(JAVA_LONG, 0, 2);
        rig.rest();
        assertThat(b.memory.asSlice(0, 16).toArray(JAVA_LONG)).containsExactly(1, 2);
        refused(INVALID_PARAM, () -> a.endpoint.post(Post.of(Post.Type.FMA_PUT, Location.NONE, b.region, 8)));
    }

    @Test
    void onlyTheBteChecksTheCrcAndMovesLessThan4GiB() {
        MemoryHandle handle = b.region.handle();
        Location noCrc =
                new Location(b.region.address(), new MemoryHandle(handle.qword1(), handle.qword2() ^ 1L << 63));
        assertThat(a.finish(Post.of(Post.Type.FMA_PUT, a.region, noCrc, 8)).code())
                .isEqualTo(SUCCESS);
        refused(INVALID_PARAM, () -> a.endpoint.post(Post.of(Post.Type.RDMA_PUT, a.region, noCrc, 8)));
        Location huge = new Location(0, a.nic.register(0, 1L << 33, null, Set.of(MemoryFlag.RESERVE_REGION), -1));
        refused(INVALID_PARAM, () -> a.endpoint.post(Post.of(Post.Type.RDMA_PUT, huge, b.region, 1L << 32)));
        assertThat(a.finish(Post.of(Post.Type.RDMA_PUT, huge, b.region, (1L << 32) - 1))
                        .code())
                .isEqualTo(TRANSACTION_ERROR);
    }

    @Test
    void anAtomicIsAlignedAndNeedsLocalMemoryOnlyToFetch() {
        Atomic add = Atomic.firstGeneration(Atomic.Operation.ADD, 1, 0);
        refused(ALIGNMENT_ERROR, () -> a.endpoint.post(Post.atomic(add, a.region, b.region.plus(4))));
        refused(INVALID_PARAM, () -> a.endpoint.post(Post.atomic(add, Location.NONE, b.region)));
        a.finish(Post.atomic(add.withoutFetch(), Location.NONE, b.region));
        assertThat(b.memory.get(JAVA_LONG, 0)).isOne();
    }

    @ParameterizedTest
    @CsvSource({
        "FLOAT_MAX, 1, 2, 2",
        "FLOAT_MAX, -1, -2, -1",
        "FLOAT_MIN, 1, 2, 1",
        "FLOAT_MAX, 0, -0.0, 0",
        "FLOAT_MIN, 0, -0.0, 0"
    })
    void realNumbersCompareByValue(Atomic.Operation operation, double old, double operand, double stored) {
        b.memory.set(JAVA_LONG, 0, Double.doubleToLongBits(old));
        a.finish(Post.atomic(
                Atomic.secondGeneration(operation, 8, Double.doubleToLongBits(operand), 0), a.region, b.region));
        assertThat(b.memory.get(JAVA_LONG, 0)).isEqualTo(Double.doubleToLongBits(stored));
    }

    @ParameterizedTest
    @CsvSource({"16376, OK", "16377, OUT_OF_BOUNDS"})
    void aSyncFlagLiesInThePutsRegion(long offset, Status status) {
        Post flagged = rig.scene().move(Post.Type.FMA_PUT_W_SYNCFLAG, 8).withValue(4, b.region.address() + offset);
        assertThat(CqEntry.status(a.finish(flagged).entry())).isEqualTo(status);
    }

    @Test
    void aSilentPostReportsOnlyAFailureAndGivesItsPlaceBack() {
        Cq cq = a.nic.createCq(1, false);
        Endpoint endpoint = rig.towardsB(a.nic, cq);
        endpoint.post(put.notifying());
        refused(ERROR_RESOURCE, () -> endpoint.post(put));
        assertThat(rig.drain(cq)).isEmpty();
        endpoint.post(Post.of(Post.Type.FMA_PUT, a.region, b.region.plus(Side.BYTES), 8)
                .notifying());
        rig.rest();
        refused(NOT_DONE, endpoint::unbind);
        assertThat(rig.drain(cq)).extracting(CqEvent::code).containsExactly(TRANSACTION_ERROR);
        endpoint.unbind();
    }

    @Test
    void dualEventsHalveThePlaces() {
        Nic nic = rig.attach(2, DomainMode.DUAL_EVENTS);
        Cq cq = nic.createCq(4, false);
        Endpoint endpoint = rig.towardsB(nic, cq);
        Post both = put.notifying(Notify.LOCAL, Notify.GLOBAL);
        endpoint.post(both);
        endpoint.post(both);
        refused(ERROR_RESOURCE, () -> endpoint.post(both));
        assertThat(rig.drain(cq)).extracting(CqEvent::code).containsExactly(SUCCESS, SUCCESS, SUCCESS, SUCCESS);
    }

    private static Post reportedTo(Cq cq, Post post) {
        return new Post(
                post.type(),
                0,
                post.local(),
                post.remote(),
                post.bytes(),
                Atomic.NONE,
                0,
                0,
                post.events(),
                false,
                false,
                cq);
    }

    @Test
    void onlyABtePostChoosesItsCqWhichMayCloseBeforeOrAfterItLands() {
        Cq first = a.nic.createCq(4, false);
        Cq second = a.nic.createCq(4, false);
        Post bte = rig.scene().move(Post.Type.RDMA_PUT, 8);
        a.endpoint.post(reportedTo(first, put));
        a.endpoint.post(reportedTo(first, bte));
        assertThat(List.of(rig.drain(a.sent).size(), rig.drain(first).size())).containsExactly(1, 1);
        a.endpoint.post(reportedTo(first, bte));
        a.endpoint.post(reportedTo(second, bte));
        first.close();
        rig.rest();
        refused(NOT_DONE, a.endpoint::unbind);
        second.close();
        a.endpoint.unbind();
    }

    @Test
    void aCqHoldsWhatWasAskedForAndReportsEachOverrunOnce() {
        SimCq small = (SimCq) b.nic.createCq(2, true);
        MemoryHandle target = b.nic.register(b.memory, small).handle();
        for (int round = 0; round < 2; round++) {
            assertThat(small.endsWait()).isFalse();
            IntStream.range(0, 4).forEach(i -> a.finish(Post.cqWrite(target, i)));
            assertThat(small.endsWait()).isTrue();
            assertThat(small.test()).isEqualTo(SUCCESS);
            assertThat(b.next(small).id()).isZero();
            a.finish(Post.cqWrite(target, 4));
            assertThat(b.next(small).id()).isOne();
            assertThat(small.test()).isEqualTo(ERROR_RESOURCE);
            assertThat(rig.drain(small)).extracting(CqEvent::code).containsExactly(ERROR_RESOURCE);
        }
        refused(ERROR_RESOURCE, ((SimCq) a.sent)::endsWait);
    }

    @Test
    void aChainOfASharedDescriptorHoldsOneMiB() {
        Location large = a.nic.register(a.ugni.allocate((1 << 20) + 1), null);
        Nic nic = rig.attach(2, DomainMode.FMA_SHARED, DomainMode.ERR_NO_KILL);
        Endpoint shared = rig.towardsB(nic, a.sent);
        shared.postChain(Post.of(Post.Type.FMA_PUT, large, b.region, 1 << 20), List.of());
        Post longer = Post.of(Post.Type.FMA_PUT, large, b.region, (1 << 20) + 1);
        refused(SIZE_ERROR, () -> shared.postChain(longer, List.of()));
        a.endpoint.postChain(longer, List.of());
        assertThat(rig.drain(a.sent)).hasSize(2);
    }

    @Test
    void aChainIsRecoverableOnlyIfEachFailureIs() {
        rig.after("link drop node1/kgni0/1 1 packet");
        a.endpoint.postChain(put.ordered(), List.of(link(b.region, 8)));
        assertThat(CqEntry.status(a.next(a.sent).entry())).isEqualTo(Status.NO_RESPONSE);
        rig.after("link drop node1/kgni0/1 1 packet");
        a.endpoint.postChain(put.ordered(), List.of(link(b.region.plus(Side.BYTES), 8)));
        assertThat(CqEntry.status(a.next(a.sent).entry())).isEqualTo(Status.OUT_OF_BOUNDS);
    }
}
