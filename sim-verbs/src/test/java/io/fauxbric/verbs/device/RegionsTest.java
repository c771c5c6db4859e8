package io.fauxbric.verbs.device;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Completion.Status;
import io.fauxbric.verbs.MemoryRegion;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.QpCapacity;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.RemoteAddress;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Registration after Linux's {@code ib_uverbs_reg_mr} and {@code ib_umem_get}, and the keys that it gives. */
class RegionsTest extends TwoSides {
    private static final int PAGE = 4096;
    private static final Set<Access> PAGED = Set.of(Access.ON_DEMAND, Access.LOCAL_WRITE, Access.REMOTE_WRITE);

    private MemoryRegion register(long start, long length, long iova, Set<Access> access) {
        return ((SimPd) b.pd).register(new SegmentMemory(b.memory), start, length, iova, Access.flags(access));
    }

    private void startWithMemlock(long bytes) {
        ClusterBuilder builder = new ClusterBuilder();
        builder.node("node1").adapter(USUAL);
        builder.node("node2").memlockBytes(bytes).adapter(USUAL);
        start(builder.build());
    }

    @Test
    void pinnedPagesCountAgainstTheLimitAndPagedOnesDoNot() {
        startWithMemlock(1 << 20);

        MemoryRegion first = register(0, 600 << 10, 0, Set.of());
        assertRefused(Errno.ENOMEM, () -> register(0, 600 << 10, 0, Set.of()));
        assertThat(register(0, 1L << 30, 0, PAGED).length()).isEqualTo(1L << 30);
        first.close();
        assertThat(register(0, 600 << 10, 0, Set.of()).length()).isEqualTo(600 << 10);
    }

    @Test
    void queuesArePinnedToo() {
        startWithMemlock(1 << 20);

        assertRefused(Errno.ENOMEM, () -> b.cq.resize(1 << 15));
        assertRefused(
                Errno.ENOMEM,
                () -> b.pd.createQp(QpConfig.of(QpType.RC, b.cq).withCapacity(new QpCapacity(8192, 8192, 1, 1, 0))));
    }

    @Test
    void aRegionIsNeitherEmptyNorWrappedNorTooLarge() {
        start(ClusterSpec.pair(USUAL.with("max_mr_size", "0x100000")));

        assertThat(register(0, 0x10_0000, 0, Set.of()).length()).isEqualTo(0x10_0000);
        assertRefused(Errno.EINVAL, () -> register(0, 0x10_0001, 0, Set.of()));
        assertRefused(Errno.EINVAL, () -> register(0, 0, 0, Set.of()));
        assertRefused(Errno.EINVAL, () -> register(-PAGE, 2 * PAGE, 0, Set.of()));
    }

    @Test
    void requestsAddressARegionFromItsIovaWhichSharesItsPlaceInAPage() {
        start();
        assertRefused(Errno.EINVAL, () -> register(8, 8, 9, Access.READ_WRITE));
        MemoryRegion region = register(8, 8, 5 * PAGE + 8, Access.READ_WRITE);
        a.memory.fill((byte) 7);

        a.qp.post(SendRequest.write(1, region.remote(7), a.region.slice(0, 1)));

        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        assertThat(region.address()).isEqualTo(5 * PAGE + 8);
        assertThat(b.memory.get(JAVA_BYTE, 15)).isEqualTo((byte) 7);
    }

    /** {@code IB_ODP_SUPPORT} is 1 and {@code IB_ODP_SUPPORT_IMPLICIT} 2. */
    @Test
    void theWholeAddressSpaceNeedsImplicitPaging() {
        start(ClusterSpec.pair(USUAL.with("general_odp_caps", "3")));
        assertThat(register(0, -1, 0, PAGED).length()).isEqualTo(-1);
        assertRefused(Errno.EINVAL, () -> register(0, -1, 0, Set.of()));
        assertRefused(Errno.EINVAL, () -> register(PAGE, -1, 0, PAGED));

        start(ClusterSpec.pair(USUAL.with("general_odp_caps", "1")));
        assertThat(register(0, PAGE, 0, PAGED).length()).isEqualTo(PAGE);
        assertRefused(Errno.EOPNOTSUPP, () -> register(0, -1, 0, PAGED));
    }

    /** {@code IB_ODP_SUPPORT_RECV} is 2 and {@code IB_ODP_SUPPORT_SRQ_RECV} 32. */
    @ParameterizedTest
    @CsvSource({"2, SUCCESS", "32, LOCAL_PROTECTION_ERROR"})
    void pagingServesOnlyTheWorkThatTheAdapterLists(String caps, Status expected) {
        start(ClusterSpec.pair(USUAL.with("rc_odp_caps", caps)));
        b.qp.post(ReceiveRequest.of(1, b.pd.register(b.memory, PAGED).slice(0, 8)));

        a.qp.post(SendRequest.send(1, a.region.slice(0, 8)));

        assertThat(b.status()).isEqualTo(expected);
    }

    /** Linux's {@code ib_access_writable}. */
    @ParameterizedTest
    @EnumSource(names = {"LOCAL_WRITE", "REMOTE_WRITE", "REMOTE_ATOMIC", "MW_BIND"})
    void readOnlyMemoryTakesNoRightThatCouldWriteIt(Access access) {
        start();
        MemorySegment readOnly = a.memory.asReadOnly();

        assertRefused(Errno.EFAULT, () -> a.pd.register(readOnly, Set.of(access)));
        assertThat(a.pd.register(readOnly, Set.of(Access.REMOTE_READ)).length()).isEqualTo(readOnly.byteSize());
    }

    @Test
    void aSendFromMemoryThatHasGoneFailsTheSenderAlone() {
        start();
        b.receive(1, 8);
        try (Arena arena = Arena.ofConfined()) {
            a.qp.post(SendRequest.send(
                    1, a.pd.register(arena.allocate(8), Set.of()).slice(0, 8)));
        }

        assertThat(a.status()).isEqualTo(Status.LOCAL_PROTECTION_ERROR);
        assertThat(b.qp.query().state()).isEqualTo(QpState.RTS);
    }

    private int bind(MemoryWindow window, MemoryRegion region, Access... access) {
        int key = MemoryWindow.nextKey(window.initialKey());
        b.qp.post(SendRequest.bind(
                1, new SendRequest.Binding(window, key, region, 100, 8, Access.flags(Set.of(access)))));
        return key;
    }

    /** By the specification, remote write through a window needs local write on its region. */
    @ParameterizedTest
    @CsvSource({"REMOTE_READ, SUCCESS", "REMOTE_WRITE, MW_BIND_ERROR"})
    void aWindowOverAReadOnlyRegionOnlyReads(Access access, Status expected) {
        start();

        bind(b.pd.allocateWindow(MemoryWindow.Type.TWO), b.pd.register(b.memory, Set.of(Access.MW_BIND)), access);

        assertThat(b.status()).isEqualTo(expected);
    }

    @Test
    void aZeroBasedWindowCountsFromItsOwnStart() {
        start();
        MemoryRegion region = b.pd.register(b.memory, Set.of(Access.MW_BIND, Access.LOCAL_WRITE));
        int key = bind(b.pd.allocateWindow(MemoryWindow.Type.TWO), region, Access.REMOTE_WRITE, Access.ZERO_BASED);
        a.memory.fill((byte) 7);

        a.qp.post(SendRequest.write(1, new RemoteAddress(3, key), a.region.slice(0, 1)));

        assertThat(a.status()).isEqualTo(Status.SUCCESS);
        assertThat(b.memory.get(JAVA_BYTE, 103)).isEqualTo((byte) 7);
    }
}
