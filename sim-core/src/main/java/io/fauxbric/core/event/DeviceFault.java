package io.fauxbric.core.event;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.fault.DeviceFaults;
import io.fauxbric.core.fault.WcStatus;
import io.fauxbric.core.trace.Verb;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;

/** The faults of an adapter, which is named as {@code node1/mlx5_0}. */
public sealed interface DeviceFault extends Action {
    String adapter();

    @Override
    default List<AdapterPort> ports(Cluster cluster) {
        return cluster.adapter(adapter()).ports();
    }

    private static DeviceFaults faults(Cluster cluster, String adapter) {
        return cluster.faults().of(cluster.adapter(adapter));
    }

    /** Fails the {@code nth} call of a kind, or every one if that is {@link #EVERY}. */
    record FailCall(String adapter, Verb verb, int nth, Errno errno) implements DeviceFault, Trap {
        public static final int EVERY = 0;

        public FailCall {
            if (verb == Verb.CLOSE_DEVICE) {
                throw new InputException("close_device cannot fail: the kernel frees a context whatever happens");
            }
        }

        @Override
        public void set(Cluster cluster, Runnable sprung) {
            AtomicLong calls = new AtomicLong();
            AtomicReference<Runnable> remove = new AtomicReference<>(() -> {});
            remove.set(faults(cluster, adapter).before(Set.of(verb), _ -> {
                if (calls.incrementAndGet() < nth) {
                    return;
                }
                if (nth != EVERY) {
                    remove.get().run();
                }
                sprung.run();
                throw errno.because("the event '" + this + "'");
            }));
        }

        @Override
        public String toString() {
            return "fail " + (nth == EVERY ? "every" : Ordinals.format(nth)) + " " + verb + " on " + adapter + " with "
                    + errno;
        }
    }

    /** Ends the {@code nth} request that the adapter starts on with an error, in place of carrying it out. */
    record FailRequest(String adapter, DeviceFaults.Queue queue, int nth, WcStatus status)
            implements DeviceFault, Trap {
        @Override
        public void set(Cluster cluster, Runnable sprung) {
            AtomicLong requests = new AtomicLong();
            faults(cluster, adapter).judge(queue, () -> {
                if (requests.incrementAndGet() < nth) {
                    return null;
                }
                sprung.run();
                return status;
            });
        }

        @Override
        public String toString() {
            return "complete " + Ordinals.format(nth) + " " + Names.of(queue) + " on " + adapter + " with " + status;
        }
    }

    /** Somebody else holds all that is left of a resource. */
    record Exhaust(String adapter, Resource resource, Optional<Duration> length) implements DeviceFault, Trap {
        /** What can run out. */
        public enum Resource {
            PD(Verb.ALLOC_PD),
            MR(Verb.REG_MR),
            MW(Verb.ALLOC_MW),
            CQ(Verb.CREATE_CQ),
            QP(Verb.CREATE_QP),
            SRQ(Verb.CREATE_SRQ),
            AH(Verb.CREATE_AH);

            private final Verb maker;

            Resource(Verb maker) {
                this.maker = maker;
            }
        }

        @Override
        public void set(Cluster cluster, Runnable sprung) {
            Runnable end = faults(cluster, adapter).before(Set.of(resource.maker), _ -> {
                sprung.run();
                throw Errno.ENOMEM.because("the event '" + this + "'");
            });
            Lengths.endAfter(cluster, length, end);
        }

        @Override
        public String toString() {
            return "device exhaust " + adapter + " " + Names.of(resource) + Lengths.format(length);
        }
    }

    /** The firmware dies. The adapter is still listed, and its links go down. */
    record Fatal(String adapter) implements DeviceFault {
        @Override
        public void apply(Cluster cluster) {
            faults(cluster, adapter).makeFatal();
            ports(cluster).forEach(port -> port.setPlugged(false));
        }

        @Override
        public String toString() {
            return "device fatal " + adapter;
        }
    }
}
