package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.INVALID_STATE;

import io.fauxbric.gni.Job;
import io.fauxbric.gni.MemoryHandle;
import io.fauxbric.gni.Resource;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** What one job holds on one node. Memory descriptors belong here, so any of the job's domains can use them. */
final class JobShare {
    final NicDevice device;
    final Job job;
    final Map<Integer, SimNic> instances = new HashMap<>();

    private final Map<Resource, Long> used = new EnumMap<>(Resource.class);
    private final Map<Integer, Region> regions = new HashMap<>();
    private final Map<Integer, Region> virtualRegions = new HashMap<>();
    private int virtualSlots;
    private int lastIndex;

    JobShare(NicDevice device, Job job) {
        this.device = device;
        this.job = job;
    }

    long used(Resource resource) {
        return used.getOrDefault(resource, 0L);
    }

    long limit(Resource resource) {
        Long limit = device.chip.jobLimits().get(resource);
        if (limit == null) {
            throw (resource == Resource.NONE ? INVALID_PARAM : ERROR_RESOURCE).because("this NIC has no " + resource);
        }
        return limit;
    }

    /** Takes a number of a resource, or gives it back. */
    void take(Resource resource, long count) {
        if (used(resource) + count > limit(resource)
                || device.used(resource) + count > device.chip.deviceTotals().getOrDefault(resource, Long.MAX_VALUE)) {
            throw ERROR_RESOURCE.because("no " + resource + " is left");
        }
        used.merge(resource, count, Long::sum);
    }

    void reserveSlots(int count) {
        INVALID_PARAM.unless(count > 0 && count < MemoryHandle.INDEXES, "a block has 1 to 4095 descriptors");
        INVALID_STATE.unless(count == virtualSlots || virtualRegions.isEmpty(), "the block is in use");
        take(Resource.MDD, (long) count - virtualSlots);
        virtualSlots = count;
    }

    int claimSlot(int index) {
        INVALID_PARAM.unless(index >= 0 && index < virtualSlots, "the index is outside the reserved block");
        ERROR_RESOURCE.unless(!virtualRegions.containsKey(index), "the index is in use");
        return index;
    }

    /** Indexes go round, so that a stale handle is caught for as long as can be. The empty handle's 0 is never given. */
    int claimIndex() {
        take(Resource.MDD, 1);
        do {
            lastIndex = lastIndex % (MemoryHandle.INDEXES - 1) + 1;
        } while (regions.containsKey(lastIndex));
        return lastIndex;
    }

    void add(Region region) {
        table(region.handle.isVirtual()).put(region.handle.index(), region);
    }

    void remove(Region region) {
        table(region.handle.isVirtual()).remove(region.handle.index());
        if (!region.handle.isVirtual()) {
            take(Resource.MDD, -1);
        }
    }

    Optional<Region> find(MemoryHandle handle) {
        return find(handle.isVirtual(), handle.index());
    }

    Optional<Region> find(boolean virtual, int index) {
        return Optional.ofNullable(table(virtual).get(index));
    }

    void detach(int instance) {
        instances.remove(instance);
        if (instances.isEmpty()) {
            take(Resource.MDD, -virtualSlots);
            virtualSlots = 0;
        }
    }

    private Map<Integer, Region> table(boolean virtual) {
        return virtual ? virtualRegions : regions;
    }
}
