package io.fauxbric.checks.gni;

import static io.fauxbric.checks.gni.Rig.refused;
import static io.fauxbric.gni.ReturnCode.ERROR_NOMEM;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.INVALID_STATE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.gni.Job;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.MemoryFlag;
import io.fauxbric.gni.MemoryHandle;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.device.CqEntry;
import io.fauxbric.gni.device.Status;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Registration and memory descriptors. */
class RegionTest {
    private static final int PAGE = 4096;
    private final Rig rig = Rig.pair();
    private final Side a = rig.a();
    private final long start = a.memory.address();

    private MemoryHandle register(long address, long bytes, int index, MemoryFlag... flags) {
        return a.nic.register(address, bytes, null, Set.of(flags), index);
    }

    @Test
    void pagesMustBeThereUnlessTheyAreOnlyReserved() {
        refused(INVALID_PARAM, () -> register(start + PAGE, Side.BYTES, -1));
        refused(INVALID_PARAM, () -> register(start + PAGE, Side.BYTES, -1, MemoryFlag.READ_ONLY));
        refused(ERROR_NOMEM, () -> register(start, 1L << 39, -1));
        assertThat(register(0, MemoryHandle.MOST_PAGES * PAGE, -1, MemoryFlag.RESERVE_REGION)
                        .base())
                .isZero();
        refused(ERROR_RESOURCE, () -> register(0, MemoryHandle.MOST_PAGES * PAGE + 1, -1, MemoryFlag.RESERVE_REGION));
        refused(INVALID_PARAM, () -> register(-PAGE, 1, -1, MemoryFlag.RESERVE_REGION));
        refused(INVALID_PARAM, () -> register(Long.MAX_VALUE - 1, 1, -1, MemoryFlag.RESERVE_REGION));
        refused(INVALID_PARAM, () -> register(start, 0, -1, MemoryFlag.RESERVE_REGION));
    }

    @Test
    void anUpdateNamesMappedPagesOfAReservedRegion() {
        a.nic.reserveSlots(2);
        MemoryHandle reserved = register(start + PAGE, 1L << 30, 1, MemoryFlag.USE_VMDH, MemoryFlag.RESERVE_REGION);
        assertThat(register(start + PAGE, PAGE, 1, MemoryFlag.UPDATE_REGION)).isEqualTo(reserved);
        refused(INVALID_PARAM, () -> register(start, PAGE, 1, MemoryFlag.UPDATE_REGION));
        refused(
                INVALID_PARAM,
                () -> register(start + PAGE, Side.BYTES, 1, MemoryFlag.UPDATE_REGION, MemoryFlag.RESERVE_REGION));
    }

    @Test
    void reservedSlotsCountAgainstTheJobUntilItsLastDomainEnds() {
        refused(INVALID_PARAM, () -> a.nic.reserveSlots(0));
        refused(INVALID_PARAM, () -> a.nic.reserveSlots(4096));
        refused(ERROR_RESOURCE, () -> a.nic.reserveSlots(4095));
        a.nic.reserveSlots(20);
        a.nic.reserveSlots(8);
        refused(INVALID_PARAM, () -> register(start, 1, 8, MemoryFlag.USE_VMDH));
        refused(INVALID_PARAM, () -> register(start, 1, -1, MemoryFlag.USE_VMDH));
        assertThat(register(start, 1, 0, MemoryFlag.USE_VMDH).isVirtual()).isTrue();
        refused(INVALID_STATE, () -> a.nic.reserveSlots(9));
        a.nic.reserveSlots(8);
        a.ugni.createDomain(2, Job.LAUNCHED, Set.of()).attach();
        assertThat(rig.used(Resource.MDD)).isEqualTo(1 + 8);
        a.domain.close();
        assertThat(rig.used(Resource.MDD)).isEqualTo(8);
    }

    @Test
    void indexesGoRoundAndSkipThoseInUse() {
        List<Integer> indexes = IntStream.range(0, 4095)
                .mapToObj(_ -> {
                    MemoryHandle handle = register(start, 1, -1);
                    a.nic.deregister(handle);
                    return handle.index();
                })
                .toList();
        assertThat(indexes.subList(0, 4094))
                .isEqualTo(IntStream.rangeClosed(2, 4095).boxed().toList());
        assertThat(indexes.getLast()).isEqualTo(2);
    }

    @Test
    void onlyItsProcessDeregistersARegionThroughAnyDomain() {
        Side neighbour = new Side(rig.gni().open("node1"), 2);
        MemoryHandle handle = a.region.handle();
        refused(INVALID_PARAM, () -> neighbour.nic.deregister(handle));
        refused(INVALID_PARAM, () -> a.nic.deregister(new MemoryHandle(handle.qword1() + 1, handle.qword2())));
        rig.attach(3).deregister(handle);
        assertThat(rig.used(Resource.MDD)).isOne();
    }

    @Test
    void aPostFailsIfItsLocalRegionGoesBeforeItLands() {
        a.endpoint.post(rig.scene().move(Post.Type.RDMA_GET, 8));
        a.nic.deregister(a.region.handle());
        assertThat(CqEntry.status(a.next(a.sent).entry())).isEqualTo(Status.LOCAL_FAULT);
    }

    @Test
    void pagesThatWereOnlyReservedFailAtTheEndThatLacksThem() {
        Location near = new Location(0, register(0, PAGE, -1, MemoryFlag.RESERVE_REGION));
        Location far = new Location(0, rig.b().nic.register(0, PAGE, null, Set.of(MemoryFlag.RESERVE_REGION), -1));
        assertThat(Stream.of(
                                Post.of(Post.Type.RDMA_PUT, near, rig.b().region, 8),
                                Post.of(Post.Type.RDMA_GET, a.region, far, 8))
                        .map(post -> CqEntry.status(a.finish(post).entry())))
                .containsExactly(Status.LOCAL_FAULT, Status.BAD_DESCRIPTOR);
    }
}
