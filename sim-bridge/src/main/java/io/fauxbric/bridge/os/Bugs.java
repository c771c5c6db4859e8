package io.fauxbric.bridge.os;

/** Keeps the server's threads going: one failed task must not hang every client. */
public final class Bugs {
    private Bugs() {}

    public static void survive(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException bug) {
            report(bug);
        }
    }

    /** Hands an exception that only a fault of ours can cause to the thread's handler, which prints it by default. */
    public static void report(RuntimeException bug) {
        Thread.currentThread().getUncaughtExceptionHandler().uncaughtException(Thread.currentThread(), bug);
    }
}
