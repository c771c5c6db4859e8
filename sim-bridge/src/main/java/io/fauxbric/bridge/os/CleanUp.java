package io.fauxbric.bridge.os;

/** Runs an action once: when this is closed, or when a signal ends the JVM first. */
public final class CleanUp implements AutoCloseable {
    private final Runnable action;
    private final Thread hook;

    public CleanUp(Runnable action) {
        this.action = action;
        this.hook = new Thread(action);
        Runtime.getRuntime().addShutdownHook(hook);
    }

    @Override
    public void close() {
        try {
            if (!Runtime.getRuntime().removeShutdownHook(hook)) {
                return;
            }
        } catch (IllegalStateException shuttingDown) {
            return;
        }
        action.run();
    }
}
