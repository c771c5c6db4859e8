package io.fauxbric.testkit;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Moves fresh data over a {@link Connection}, a request at a time, and checks each: it arrives intact or an error is reported.
 * Anything else is an {@link AssertionError}.
 */
public final class Traffic {
    private final Connection connection;
    private final List<String> errors = new ArrayList<>();
    private final SplittableRandom patterns = new SplittableRandom(0);
    private Endpoint near;
    private Endpoint far;
    private long id;
    private int succeeded;

    public Traffic(Connection connection) {
        this.connection = connection;
        this.near = connection.client();
        this.far = connection.server();
    }

    public Connection connection() {
        return connection;
    }

    /** The statuses of the requests that failed, and the errnos of the calls that did, in order. */
    public List<String> errors() {
        return List.copyOf(errors);
    }

    /** How many requests have succeeded. */
    public int succeeded() {
        return succeeded;
    }

    public void send(int length) {
        attempt(() -> {
            MemorySegment sent = fill(near, length);
            far.postReceive(++id, 0, Connection.BUFFER_BYTES);
            if (completes(SendRequest.send(id, near.region().slice(0, length)))) {
                Completion received = awaitLatest(far);
                require(
                        received.status() == Completion.Status.SUCCESS && received.bytes() == length,
                        "a send of " + length + " bytes was received as " + received);
                requireHeld(far, sent);
            }
        });
    }

    public void write(int length) {
        attempt(() -> {
            MemorySegment sent = fill(near, length);
            if (completes(SendRequest.write(
                    ++id, far.region().remote(0), near.region().slice(0, length)))) {
                requireHeld(far, sent);
            }
        });
    }

    public void read(int length) {
        attempt(() -> {
            MemorySegment offered = fill(far, length);
            if (completes(
                    SendRequest.read(++id, far.region().remote(0), near.region().slice(0, length)))) {
                requireHeld(near, offered);
            }
        });
    }

    public void fetchAdd() {
        attempt(() -> {
            long before = fill(far, Long.BYTES).get(ValueLayout.JAVA_LONG_UNALIGNED, 0);
            if (completes(SendRequest.fetchAdd(
                    ++id, far.region().remote(0), 1, near.region().slice(0, Long.BYTES)))) {
                require(
                        near.memory().get(JAVA_LONG, 0) == before
                                && far.memory().get(JAVA_LONG, 0) == before + 1,
                        "an atomic addition did not happen exactly once");
            }
        });
    }

    /** Lets the other end make the requests. */
    public void swapEnds() {
        Endpoint other = far;
        far = near;
        near = other;
    }

    public void reconnect() {
        attempt(connection::reconnect);
    }

    private void attempt(Runnable calls) {
        try {
            calls.run();
        } catch (ErrnoException e) {
            errors.add(e.errno().name());
            stop();
        }
    }

    /** A receive may be left over from a send that was refused, so the connection is of no use until it is made again. */
    private void stop() {
        for (Endpoint end : List.of(near, far)) {
            try {
                end.qp().modify(QpAttributes.to(QpState.ERROR));
            } catch (ErrnoException e) {
                errors.add(e.errno().name());
            }
        }
    }

    private MemorySegment fill(Endpoint end, int length) {
        byte[] pattern = new byte[length];
        patterns.nextBytes(pattern);
        end.memory().copyFrom(MemorySegment.ofArray(pattern));
        return MemorySegment.ofArray(pattern);
    }

    private boolean completes(SendRequest request) {
        near.qp().post(request);
        Completion.Status status = awaitLatest(near).status();
        if (status == Completion.Status.SUCCESS) {
            succeeded++;
        } else {
            errors.add(status.name());
        }
        return status == Completion.Status.SUCCESS;
    }

    /** Earlier requests that failed leave completions behind. */
    private Completion awaitLatest(Endpoint end) {
        Completion completion = end.await();
        while (completion.id() != id) {
            completion = end.await();
        }
        return completion;
    }

    private static void requireHeld(Endpoint end, MemorySegment expected) {
        long at = end.memory().asSlice(0, expected.byteSize()).mismatch(expected);
        require(at < 0, "byte " + at + " of " + expected.byteSize() + " is wrong, and no error was reported");
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }

    @Override
    public String toString() {
        return succeeded + " requests succeeded" + (errors.isEmpty() ? "" : "; errors: " + errors);
    }
}
