package io.fauxbric.checks.libugni;

import static io.fauxbric.gni.ReturnCode.NO_MATCH;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.abi.GniPub;
import io.fauxbric.gni.Codes;
import io.fauxbric.gni.Cq;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.MemoryFlag;
import io.fauxbric.gni.MemoryHandle;
import io.fauxbric.gni.Nic;
import io.fauxbric.gni.Peer;
import io.fauxbric.gni.Statistic;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code posted} keeps the memory of each descriptor that the library may still use, by the descriptor's address. */
record NativeNic(Library library, long handle, Peer peer, Map<Long, List<MemorySegment>> posted) implements Nic {
    @Override
    public Cq createCq(long entries, boolean blocking) {
        return new NativeCq(
                this, library.get("GNI_CqCreate", handle, entries, 0, blocking ? GniPub.CQ_BLOCKING : 0, 0, 0));
    }

    @Override
    public Endpoint createEndpoint(@Nullable Cq completions) {
        return new NativeEndpoint(this, library.get("GNI_EpCreate", handle, NativeCq.handleOf(completions)));
    }

    @Override
    public MemoryHandle register(long address, long bytes, @Nullable Cq arrivals, Set<MemoryFlag> flags, int index) {
        MemorySegment result = Library.struct(GniPub.Handle.BYTES);
        library.run(
                "GNI_MemRegister",
                handle,
                address,
                bytes,
                NativeCq.handleOf(arrivals),
                Codes.mask(flags),
                index,
                result);
        return GniPub.Handle.get(result);
    }

    @Override
    public void deregister(MemoryHandle region) {
        library.run("GNI_MemDeregister", handle, GniPub.Handle.set(Library.struct(GniPub.Handle.BYTES), region));
    }

    @Override
    public void reserveSlots(int count) {
        library.run("GNI_SetMddResources", handle, count);
    }

    @Override
    public OptionalLong probeDatagrams() {
        MemorySegment id = Library.word();
        return library.call("GNI_PostDataProbeById", Set.of(NO_MATCH), handle, id) == NO_MATCH
                ? OptionalLong.empty()
                : OptionalLong.of(id.get(JAVA_LONG, 0));
    }

    @Override
    public void setMaxRetransmits(int limit) {
        library.run("GNI_SmsgSetMaxRetrans", handle, limit);
    }

    @Override
    public int statistic(Statistic statistic) {
        return (int) library.get("GNI_GetNicStat", handle, Codes.of(statistic));
    }
}
