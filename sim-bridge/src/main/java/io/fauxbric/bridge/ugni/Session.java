package io.fauxbric.bridge.ugni;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.ClientMemory;
import io.fauxbric.bridge.server.ClientProcess;
import io.fauxbric.core.memory.Memory;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.device.Door;
import io.fauxbric.gni.device.GniCluster;
import io.fauxbric.gni.device.Pollable;
import io.fauxbric.gni.device.SimUgni;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;

/** One process's use of libugni: its door to the model. */
final class Session implements Door {
    /** A larger region is checked at its ends. Clients register gigabytes of mailboxes that they never touch. */
    private static final long MOST_TOUCHED_BYTES = 4 << 20;

    private static final int LONE_REQUESTS = 64;
    private static final int SIGKILL = 9;
    private static final ThreadLocal<Call> REGISTERING = new ThreadLocal<>();

    /** Where the partner's bytes go, once an endpoint's datagram is done. */
    record Awaited(long id, long address) {}

    final SimUgni ugni;
    final Board board;
    final Handles handles = new Handles(this::forget);
    final Map<Endpoint, Awaited> datagrams = new HashMap<>();

    private final ClientProcess process;
    private final Memory memory;
    private final GniCluster cluster;
    private final Boards boards;
    private int loneRequests;
    private boolean ended;

    Session(GniCluster cluster, Boards boards, ClientProcess process) {
        this.cluster = cluster;
        this.boards = boards;
        this.process = process;
        this.memory = new ClientMemory(process.memory(), true);
        this.ugni = cluster.open(process.node(), this);
        this.board = new Board(boards);
        process.onEnd(() -> boards.run(() -> {
            ended = true;
            board.close();
            ugni.close();
        }));
    }

    private void forget(Object destroyed) {
        if (destroyed instanceof Endpoint endpoint) {
            datagrams.remove(endpoint);
        }
        if (destroyed instanceof Pollable source) {
            board.forget(source);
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
    public void changed(Pollable source) {
        board.changed(source);
    }

    @Override
    public void collect() {
        boards.collect();
    }

    @Override
    public void launched() {
        loneRequests = board.hasPolled() ? Math.min(loneRequests + 1, LONE_REQUESTS) : 0;
        board.setUnsettled(true);
    }

    /** Whether each of its latest requests had a poll before the next, so that holding them changed no order. */
    boolean sendsOneAtATime() {
        return loneRequests == LONE_REQUESTS;
    }

    /** Lands what is under way. May let go of the lock. */
    void settle() {
        board.setUnsettled(false);
        cluster.settle();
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
