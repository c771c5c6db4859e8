package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.ERROR_NOMEM;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.PERMISSION_ERROR;

import io.fauxbric.core.memory.Memory;
import io.fauxbric.gni.Cq;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.MemoryFlag;
import io.fauxbric.gni.MemoryHandle;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The memory that one domain has registered. */
final class Regions {
    private final SimNic nic;
    private final Set<Region> live = new LinkedHashSet<>();

    Regions(SimNic nic) {
        this.nic = nic;
    }

    /** May let go of the lock. */
    MemoryHandle register(long address, long bytes, @Nullable Cq arrivals, Set<MemoryFlag> flags, int index) {
        INVALID_PARAM.unless(
                address >= 0 && bytes > 0 && address + bytes + Memory.PAGE_BYTES > 0,
                "the range is empty or wraps round");
        long base = address & -Memory.PAGE_BYTES;
        long length = Math.ceilDiv(address + bytes - base, Memory.PAGE_BYTES) * Memory.PAGE_BYTES;
        boolean readOnly = flags.contains(MemoryFlag.READ_ONLY);
        boolean virtual = flags.contains(MemoryFlag.USE_VMDH);
        boolean update = flags.contains(MemoryFlag.UPDATE_REGION);
        if (update || !flags.contains(MemoryFlag.RESERVE_REGION)) {
            pin(base, length, readOnly);
        }
        nic.checkOpen();
        if (update) {
            // libfabric names the slot here without USE_VMDH.
            return nic.share
                    .find(true, index)
                    .filter(region -> region.span(new Location(base, region.handle), length)
                            .isPresent())
                    .orElseThrow(() -> INVALID_PARAM.because("no region at that index holds the range"))
                    .handle;
        }
        ERROR_RESOURCE.unless(length / Memory.PAGE_BYTES <= MemoryHandle.MOST_PAGES, "the range has too many pages");
        SimCq cq = nic.own(arrivals);
        int slot = virtual ? nic.share.claimSlot(index) : nic.share.claimIndex();
        Region region = new Region(nic, MemoryHandle.of(base, length, slot, readOnly, virtual), length, readOnly, cq);
        nic.share.add(region);
        live.add(region);
        return region.handle;
    }

    private void pin(long base, long length, boolean readOnly) {
        ERROR_NOMEM.unless(length <= nic.device.memoryBytes(), "the node has less memory than that");
        if (!nic.door().hasPages(base, length, !readOnly)) {
            throw !readOnly && nic.door().hasPages(base, length, false)
                    ? PERMISSION_ERROR.because("the pages are read-only")
                    : INVALID_PARAM.because("the pages are not mapped");
        }
    }

    /** The region may be that of another of the process's domains in the job. */
    void deregister(MemoryHandle handle) {
        Region region = nic.share
                .find(handle)
                .filter(found -> found.owner.process == nic.process && found.handle.equals(handle))
                .orElseThrow(() -> INVALID_PARAM.because("this process has no such region"));
        region.owner.regions.remove(region);
    }

    boolean contains(Region region) {
        return live.contains(region);
    }

    void removeAll() {
        List.copyOf(live).forEach(this::remove);
    }

    private void remove(Region region) {
        live.remove(region);
        nic.share.remove(region);
        region.tellReaders();
    }
}
