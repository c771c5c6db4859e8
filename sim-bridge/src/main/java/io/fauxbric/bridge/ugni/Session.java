package io.fauxbric.bridge.ugni;

import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.ClientMemory;
import io.fauxbric.bridge.server.ClientProcess;
import io.fauxbric.core.memory.Memory;
import io.fauxbric.gni.Cq;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.device.Door;
import io.fauxbric.gni.device.GniCluster;
import io.fauxbric.gni.device.SimUgni;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One process's use of libugni: its door to the model, and the numbers that stand for its handles. */
final class Session implements Door {
    /** A larger region is checked at its ends. Clients register gigabytes of mailboxes that they never touch. */
    private static final long MOST_TOUCHED_BYTES = 4 << 20;

    private static final int SIGKILL = 9;
    private static final ThreadLocal<Call> REGISTERING = new ThreadLocal<>();

    /** Where the partner's bytes go, once an endpoint's datagram is done. */
    record Awaited(long id, long address) {}

    final SimUgni ugni;
    final Bell bell;
    final Map<Endpoint, Awaited> datagrams = new HashMap<>();

    private final ClientProcess process;
    private final Memory memory;
    private final Map<Long, Object> objects = new HashMap<>();
    private final Map<Long, Long> parents = new HashMap<>();
    private long lastHandle;
    private boolean ended;

    Session(GniCluster cluster, ClientProcess process) {
        this.process = process;
        this.memory = new ClientMemory(process.memory());
        this.ugni = cluster.open(process.node(), this);
        this.bell = new Bell();
        process.onEnd(() -> {
            ended = true;
            ugni.close();
            bell.close();
        });
    }

    /** Names an object, which ends with its parent; 0 is no parent. */
    long add(Object object, long parent) {
        objects.put(++lastHandle, object);
        parents.put(lastHandle, parent);
        return lastHandle;
    }

    <T> T get(Class<T> type, long handle) {
        Object found = objects.get(handle);
        INVALID_PARAM.unless(type.isInstance(found), "no such handle");
        return type.cast(Objects.requireNonNull(found));
    }

    @Nullable
    Cq optionalCq(long handle) {
        return handle == 0 ? null : get(Cq.class, handle);
    }

    void remove(long handle) {
        parents.remove(handle);
        switch (Objects.requireNonNull(objects.remove(handle))) {
            case Endpoint endpoint -> datagrams.remove(endpoint);
            case Cq _ -> {}
            default ->
                parents.entrySet().stream()
                        .filter(child -> child.getValue() == handle)
                        .map(Map.Entry::getKey)
                        .toList()
                        .forEach(this::remove);
        }
    }

    /** Runs something that may ask for {@link #hasPages}, which only the caller's own thread can answer. */
    <T> T during(Call call, Supplier<T> action) {
        REGISTERING.set(call);
        try {
            return action.get();
        } finally {
            REGISTERING.remove();
        }
    }

    @Override
    public Memory memory() {
        return memory;
    }

    @Override
    public boolean hasPages(long address, long bytes, boolean writable) {
        Call call = Objects.requireNonNull(REGISTERING.get());
        return bytes <= MOST_TOUCHED_BYTES
                ? call.populate(address, bytes, writable)
                : call.populate(address, Linux.PAGE_BYTES, writable)
                        && call.populate(address + bytes - Linux.PAGE_BYTES, Linux.PAGE_BYTES, writable);
    }

    @Override
    public void changed() {
        bell.ring();
    }

    @Override
    public void kill(String why) {
        if (!ended) {
            System.err.println("fauxbric: " + process.node() + " killed process " + process.pid()
                    + " for a uGNI transaction error: " + why);
            Linux.call(Syscall.KILL, process.pid(), SIGKILL);
        }
    }
}
