package io.fauxbric.gni.device;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.ClusterLock;
import io.fauxbric.core.time.Clock;
import java.util.Comparator;
import java.util.PriorityQueue;
import java.util.function.Consumer;

/**
 * What is under way in the network. On virtual time each flight lands at its own moment. On real time a microsecond
 * cannot be kept, so flights wait until a program polls, or for a short while, and then land in that same order.
 */
final class Flights {
    private static final long LONGEST_HOLD_NANOS = 1_000_000;

    private record Flight(long due, long order, long notBefore, Runnable landing) {}

    private final ClusterLock lock;
    private final Clock clock;
    private final Consumer<Runnable> aroundLanding;
    private final PriorityQueue<Flight> held =
            new PriorityQueue<>(Comparator.comparingLong(Flight::due).thenComparingLong(Flight::order));
    private long launched;
    private long lastLanding;
    private long nextAlarm = Clock.NEVER;
    private boolean settling;

    Flights(Cluster cluster, Consumer<Runnable> aroundLanding) {
        this.aroundLanding = aroundLanding;
        this.lock = cluster.lock();
        this.clock = cluster.clock();
    }

    /** The time that flights' due times count from. */
    long now() {
        return clock.isVirtual() ? clock.nanos() : lastLanding;
    }

    /** {@code waitNanos} is the part of the way to {@code due} that is long enough to be kept on real time too. */
    void launch(long due, long waitNanos, Runnable landing) {
        if (clock.isVirtual()) {
            clock.schedule(due - clock.nanos(), () -> lock.run(() -> aroundLanding.accept(landing)));
        } else {
            held.add(new Flight(due, launched++, clock.nanos() + waitNanos, landing));
        }
    }

    void after(long waitNanos, Runnable landing) {
        launch(now() + waitNanos, waitNanos, landing);
    }

    void settleSoon() {
        if (!held.isEmpty()) {
            setAlarm(clock.nanos() + LONGEST_HOLD_NANOS);
        }
    }

    void settle() {
        // A bulk copy lets go of the lock, and a second thread here would overtake it.
        if (settling) {
            return;
        }
        settling = true;
        try {
            while (!held.isEmpty() && held.element().notBefore <= clock.nanos()) {
                Flight next = held.remove();
                lastLanding = Math.max(lastLanding, next.due);
                aroundLanding.accept(next.landing);
            }
        } finally {
            settling = false;
            if (!held.isEmpty()) {
                setAlarm(held.element().notBefore);
            }
        }
    }

    private void setAlarm(long nanos) {
        if (nanos < nextAlarm) {
            nextAlarm = nanos;
            clock.schedule(nanos - clock.nanos(), () -> {
                if (nextAlarm == nanos) {
                    nextAlarm = Clock.NEVER;
                }
                settle();
            });
        }
    }
}
