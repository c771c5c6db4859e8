package io.fauxbric.verbs.device;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.fault.DeviceFaults;
import io.fauxbric.core.fault.WcStatus;
import io.fauxbric.core.time.Clock;
import io.fauxbric.core.trace.Trace;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Where every call on an adapter passes, from either door: it is traced, counted, and failed if a fault or a spy says so.
 * Needs the cluster's lock.
 */
public final class Calls {
    /** The argument of {@code reg_mr}. */
    public record Registration(long bytes, int accessFlags) {}

    /** The argument of a query of a port's table. */
    public record Slot(int port, int index) {}

    private final String device;
    private final Clock clock;
    private final Trace trace;
    private final DeviceFaults faults;

    Calls(Adapter adapter) {
        Cluster cluster = adapter.node().cluster();
        this.device = adapter.path();
        this.clock = cluster.clock();
        this.trace = cluster.trace();
        this.faults = cluster.faults().of(adapter);
    }

    /** A call that the door answers by itself, unless this throws. */
    public void pass(Verb verb, int qp, @Nullable Object argument) {
        run(verb, qp, argument, () -> {});
    }

    <T> T call(Verb verb, int qp, @Nullable Object argument, Supplier<T> action) {
        try {
            begin(verb, qp, argument);
            return action.get();
        } catch (ErrnoException e) {
            throw refused(verb, e);
        } finally {
            faults.afterCall(verb);
        }
    }

    void run(Verb verb, int qp, @Nullable Object argument, Runnable action) {
        call(verb, qp, argument, () -> {
            action.run();
            return true;
        });
    }

    /** Traces a call that is past failing. */
    void note(Verb verb, int qp, @Nullable Object argument) {
        trace.add(entry(verb, qp, argument));
    }

    private void begin(Verb verb, int qp, @Nullable Object argument) {
        note(verb, qp, argument);
        faults.beforeCall(verb, qp, argument);
        if (faults.isFatal() && verb.needsFirmware() && !stopsQp(argument)) {
            throw Errno.EIO.because(device + " has had a fatal error");
        }
    }

    private static boolean stopsQp(@Nullable Object argument) {
        return argument instanceof QpAttributes asked
                && asked.has(QpAttribute.STATE)
                && (asked.state() == QpState.ERROR || asked.state() == QpState.RESET);
    }

    private TraceEntry entry(Verb verb, int qp, @Nullable Object argument) {
        long id = 0;
        long bytes = 0;
        String detail = "";
        if (argument instanceof SendRequest send) {
            MemorySegment inline = send.inline();
            id = send.id();
            bytes = inline != null ? inline.byteSize() : LocalBuffers.bytes(send.buffers());
            detail = send.opcode().name();
        } else if (argument instanceof ReceiveRequest receive) {
            id = receive.id();
            bytes = LocalBuffers.bytes(receive.buffers());
        } else if (argument instanceof Registration registration) {
            bytes = registration.bytes;
        } else if (argument instanceof QpConfig config) {
            detail = config.type().name();
        } else if (argument instanceof QpAttributes asked && asked.has(QpAttribute.STATE)) {
            detail = asked.state().name();
        }
        return new TraceEntry.Call(clock.nanos(), device, verb, qp, id, bytes, detail);
    }

    private ErrnoException refused(Verb verb, ErrnoException e) {
        trace.add(new TraceEntry.Refusal(clock.nanos(), device, verb, e.errno(), String.valueOf(e.getMessage())));
        return e;
    }

    /** The status that a fault gives to the request now starting, if any. */
    Completion.@Nullable Status verdict(DeviceFaults.Queue queue) {
        WcStatus forced = faults.verdict(queue);
        return forced == null
                ? null
                : Arrays.stream(Completion.Status.values())
                        .filter(status -> status.code() == forced.code())
                        .findFirst()
                        .orElseThrow();
    }

    void completed(Completion completion) {
        Completion.Status status = completion.status();
        // A failure flushes whole queues, which would push its cause out of the last entries.
        if (trace.isDetailed() || (status != Completion.Status.SUCCESS && status != Completion.Status.FLUSHED)) {
            trace.add(new TraceEntry.Completed(
                    clock.nanos(),
                    device,
                    completion.qpNumber(),
                    completion.id(),
                    completion.kind().name(),
                    status.name(),
                    Integer.toUnsignedLong(completion.bytes())));
        }
    }

    void reported(AsyncEvent.Type type, int subject) {
        trace.add(new TraceEntry.Reported(clock.nanos(), device, type.name(), subject));
    }
}
