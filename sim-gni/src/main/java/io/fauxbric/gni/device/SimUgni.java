package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.NO_MATCH;

import io.fauxbric.gni.Domain;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Generation;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.Ugni;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One process's use of its node's NIC: the calls of {@link Ugni} that need nothing of the process itself. */
public sealed class SimUgni permits InProcessUgni {
    final NicDevice device;
    final Door door;
    final Set<SimDomain> domains = new LinkedHashSet<>();

    SimUgni(NicDevice device, Door door) {
        this.device = device;
        this.door = door;
    }

    public Generation generation() {
        return device.chip.generation();
    }

    public Job job() {
        return Job.LAUNCHED;
    }

    public int nicAddress() {
        return device.address;
    }

    public int nearestCpu() {
        return Math.max(
                0,
                device.adapter
                        .node()
                        .spec()
                        .machine()
                        .cpusNear(device.adapter.spec().numaNode())
                        .nextSetBit(0));
    }

    public Resource.Usage usage(int ptag, Resource resource) {
        JobShare share = device.withPtag(ptag).orElseThrow(() -> INVALID_PARAM.because("no job has that ptag"));
        return new Resource.Usage(share.used(resource), share.limit(resource));
    }

    /** By all jobs together. */
    public Resource.Usage deviceUsage(Resource resource) {
        long total = device.chip.deviceTotals().getOrDefault(resource, 0L);
        ERROR_RESOURCE.unless(total > 0, "this NIC has none");
        return new Resource.Usage(device.used(resource), total);
    }

    public int ptagOf(int cookie) {
        return device.withCookie(cookie)
                .orElseThrow(() -> NO_MATCH.because("no job has that cookie"))
                .job
                .ptag();
    }

    public Domain createDomain(int instance, Job job, Set<DomainMode> modes) {
        device.checkPtag(job.ptag());
        INVALID_PARAM.unless(
                !modes.containsAll(Set.of(DomainMode.ERR_NO_KILL, DomainMode.ERR_ALL_KILL)),
                "the modes contradict each other");
        SimDomain domain = new SimDomain(this, instance, job, Set.copyOf(modes));
        domains.add(domain);
        return domain;
    }

    public long mailboxBytes(int credits, int longestMessage) {
        return Letter.mailboxBytes(credits, longestMessage);
    }

    void kill(String why) {
        door.kill(why);
        close();
    }

    public void close() {
        List.copyOf(domains).forEach(SimDomain::close);
    }
}
