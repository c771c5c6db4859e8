package io.fauxbric.testkit;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.checks.gni.Scene;
import io.fauxbric.checks.gni.Side;
import io.fauxbric.gni.Atomic;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.ReturnCode;
import io.fauxbric.gni.Ugni;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;

/** uGNI transfers between two processes. Each step checks that its bytes arrive intact, unless an error is reported. */
public final class GniTraffic {
    public static final int LONGEST_MESSAGE = 1024;

    /** The first half of each side's memory is its mailbox, and the second half takes the posts. */
    public static final int LONGEST_POST = Side.BYTES / 2;

    private static final int CREDITS = 4;

    private final List<CqEvent> errors = new ArrayList<>();
    private final SplittableRandom payloads = new SplittableRandom(0);
    private Side near;
    private Side far;

    /** Attaches a domain in each process, and binds the two to each other. */
    public GniTraffic(Ugni first, Ugni second) {
        Scene scene = new Scene(new Side(first, 1), new Side(second, 2)).withMailboxes(CREDITS, LONGEST_MESSAGE);
        this.near = scene.a();
        this.far = scene.b();
    }

    /** Between {@code node1} and {@code node2}. */
    public static GniTraffic in(TestCluster cluster) {
        return new GniTraffic(
                cluster.node("node1").ugni(), cluster.node("node2").ugni());
    }

    /** The events of the steps that failed. */
    public List<CqEvent> errors() {
        return List.copyOf(errors);
    }

    /** A put or a get. */
    public void move(Post.Type type, int bytes) {
        byte[] payload = payload(bytes);
        window(type.isGet() ? far : near, bytes).copyFrom(MemorySegment.ofArray(payload));
        if (succeeded(
                near.finish(Post.of(type, near.region.plus(LONGEST_POST), far.region.plus(LONGEST_POST), bytes)))) {
            assertThat(window(type.isGet() ? near : far, bytes).toArray(JAVA_BYTE))
                    .isEqualTo(payload);
        }
    }

    public void atomic(Atomic atomic) {
        byte[] before = window(far, atomic.bytes()).toArray(JAVA_BYTE);
        if (succeeded(near.finish(Post.atomic(atomic, near.region.plus(LONGEST_POST), far.region.plus(LONGEST_POST))))
                && atomic.fetches()) {
            assertThat(window(near, atomic.bytes()).toArray(JAVA_BYTE)).isEqualTo(before);
        }
    }

    /** A short message. */
    public void send(int bytes) {
        byte[] payload = payload(bytes);
        near.await(() -> Optional.of(near.endpoint.send(payload, 0, 0)).filter(went -> went));
        if (succeeded(near.next(near.sent))) {
            far.next(far.arrived);
            assertThat(far.read(far.await(() -> far.endpoint.nextMessage(0)).address(), bytes))
                    .isEqualTo(payload);
            far.endpoint.releaseMessage();
        }
    }

    /** Makes the other process the one that acts. */
    public void swapEnds() {
        Side other = far;
        far = near;
        near = other;
    }

    private static MemorySegment window(Side side, int bytes) {
        return side.memory.asSlice(LONGEST_POST, bytes);
    }

    private byte[] payload(int bytes) {
        byte[] payload = new byte[bytes];
        payloads.nextBytes(payload);
        return payload;
    }

    private boolean succeeded(CqEvent event) {
        if (event.code() != ReturnCode.SUCCESS) {
            errors.add(event);
        }
        return event.code() == ReturnCode.SUCCESS;
    }
}
