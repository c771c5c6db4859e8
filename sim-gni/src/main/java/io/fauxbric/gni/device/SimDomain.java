package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.INVALID_STATE;

import io.fauxbric.core.trace.Verb;
import io.fauxbric.gni.Domain;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.Nic;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A process's membership of a job. */
final class SimDomain implements Domain {
    private final SimUgni process;
    private final int instance;
    private final Job job;
    private final Set<DomainMode> modes;
    private @Nullable SimNic nic;

    SimDomain(SimUgni process, int instance, Job job, Set<DomainMode> modes) {
        this.process = process;
        this.instance = instance;
        this.job = job;
        this.modes = modes;
    }

    @Override
    public Nic attach() {
        INVALID_PARAM.unless(process.domains.contains(this), "the domain has been destroyed");
        INVALID_STATE.unless(nic == null, "the domain is attached already");
        process.device.beforeCall(Verb.OPEN_DEVICE);
        JobShare share = process.device.admit(job);
        INVALID_STATE.unless(!share.instances.containsKey(instance), "the job has that instance id on this node");
        nic = new SimNic(process, share, instance, modes);
        return nic;
    }

    @Override
    public void close() {
        if (process.domains.remove(this) && nic != null) {
            nic.close();
        }
    }
}
