package io.fauxbric.bridge.os;

/** Waits for the server's own threads. */
public final class Threads {
    private Threads() {}

    @SuppressWarnings("ThreadPriorityCheck") // Clients share this CPU, and run only when we give it up.
    public static void yieldCpu() {
        Thread.yield();
    }

    /** Waits even if interrupted, since what follows frees memory that the thread uses. */
    public static void join(Thread thread) {
        boolean interrupted = false;
        while (thread.isAlive()) {
            try {
                thread.join();
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }
}
