package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.ERROR_NOMEM;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static io.fauxbric.gni.ReturnCode.PERMISSION_ERROR;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.fault.DeviceFaults;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.gni.Generation;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.ReturnCode;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** One node's NIC and its driver, which all jobs on the node share. */
final class NicDevice {
    private static final int FIRST_USER_PTAG = 3;
    private static final int LAST_USER_PTAG = 253;

    final GniCluster gni;
    final Adapter adapter;
    final Chip chip;
    final int address;

    private final DeviceFaults faults;
    private final Map<Integer, JobShare> jobsByCookie = new HashMap<>();
    private final Map<Integer, Path> paths = new HashMap<>();

    /** Datagrams that reached this node and have no partner yet, oldest first. They may name a job that is yet to start. */
    final Set<Exchange> callers = new LinkedHashSet<>();

    NicDevice(GniCluster gni, Adapter adapter) {
        this.gni = gni;
        this.adapter = adapter;
        this.chip = Chip.of(adapter);
        this.address = adapter.spec().nicAddress();
        this.faults = gni.cluster().faults().of(adapter);
        admit(Job.LAUNCHED);
    }

    AdapterPort port() {
        return adapter.port(1);
    }

    Path pathTo(int target) {
        return paths.computeIfAbsent(target, _ -> new Path(this, target));
    }

    long memoryBytes() {
        return adapter.node().spec().machine().numaNodes().stream()
                .mapToLong(Machine.NumaNode::memoryBytes)
                .sum();
    }

    void checkPtag(int ptag) {
        INVALID_PARAM.unless(
                (ptag >= FIRST_USER_PTAG && ptag <= LAST_USER_PTAG)
                        || (ptag == Job.FIND_PTAG && chip.generation() == Generation.ARIES),
                "the ptag is not one for users");
    }

    /** A ptag and a cookie that are both new start a job, and stay together from then on. */
    JobShare admit(Job asked) {
        JobShare known = jobsByCookie.get(asked.cookie());
        if (known != null) {
            PERMISSION_ERROR.unless(
                    asked.ptag() == Job.FIND_PTAG || asked.ptag() == known.job.ptag(),
                    "the cookie goes with another ptag");
            return known;
        }
        PERMISSION_ERROR.unless(withPtag(asked.ptag()).isEmpty(), "the ptag goes with another cookie");
        int ptag = asked.ptag() != Job.FIND_PTAG
                ? asked.ptag()
                : IntStream.rangeClosed(FIRST_USER_PTAG, LAST_USER_PTAG)
                        .filter(free -> withPtag(free).isEmpty())
                        .findFirst()
                        .orElseThrow(() -> ERROR_RESOURCE.because("every ptag is taken"));
        JobShare share = new JobShare(this, new Job(ptag, asked.cookie()));
        jobsByCookie.put(asked.cookie(), share);
        return share;
    }

    Optional<JobShare> withPtag(int ptag) {
        return jobsByCookie.values().stream()
                .filter(share -> share.job.ptag() == ptag)
                .findFirst();
    }

    Optional<JobShare> withCookie(int cookie) {
        return Optional.ofNullable(jobsByCookie.get(cookie));
    }

    /** The part here of a job on another node. On Aries a ptag is local to its node, and the cookie's key travels. */
    Optional<JobShare> shareOf(Job job) {
        return withCookie(job.cookie())
                .filter(share -> chip.generation() == Generation.ARIES || share.job.ptag() == job.ptag());
    }

    long used(Resource resource) {
        return jobsByCookie.values().stream()
                .mapToLong(share -> share.used(resource))
                .sum();
    }

    /** Lets the user's events fail a call. They name it after the verb that does the same. */
    void beforeCall(Verb verb) {
        ERROR_RESOURCE.unless(!verb.needsFirmware() || (adapter.isPresent() && !faults.isFatal()), "the NIC is dead");
        try {
            faults.beforeCall(verb, 0, null);
        } catch (ErrnoException e) {
            ReturnCode code = switch (e.errno()) {
                case ENOMEM -> ERROR_NOMEM;
                case EINVAL -> INVALID_PARAM;
                case EPERM, EACCES -> PERMISSION_ERROR;
                case EINTR, EAGAIN -> NOT_DONE;
                default -> ERROR_RESOURCE;
            };
            throw code.because(String.valueOf(e.getMessage()));
        } finally {
            // Nothing that a call starts has landed by its end, so this is as good as afterwards.
            faults.afterCall(verb);
        }
    }

    /** How the user's events say that the next request ends. */
    Status verdict() {
        return switch (faults.verdict(DeviceFaults.Queue.SEND)) {
            case null -> Status.OK;
            case RETRY_EXC_ERR, RNR_RETRY_EXC_ERR, RESP_TIMEOUT_ERR -> Status.NO_RESPONSE;
            case REM_ACCESS_ERR -> Status.BAD_DESCRIPTOR;
            case LOC_PROT_ERR -> Status.LOCAL_FAULT;
            default -> Status.HARDWARE;
        };
    }
}
