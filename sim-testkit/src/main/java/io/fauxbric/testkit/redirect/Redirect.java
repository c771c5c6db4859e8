package io.fauxbric.testkit.redirect;

import io.fauxbric.testkit.TestNode;
import java.util.concurrent.ForkJoinWorkerThread;
import org.jspecify.annotations.Nullable;

/**
 * While it is open, {@code java.io} and {@code java.nio.file} show a node's files to the thread that opened it, and to the
 * threads that this one then starts. Other threads, and so other tests, see the host's.
 */
public final class Redirect implements AutoCloseable {
    private static final InheritableThreadLocal<@Nullable Redirect> CURRENT = new InheritableThreadLocal<>();

    private final Thread owner = Thread.currentThread();
    private final @Nullable Redirect outer = current();
    private final NodeFiles files;
    private volatile boolean closed;

    private Redirect(TestNode node) {
        this.files = new NodeFiles(node);
    }

    /** Opens one, which closes with the node's cluster at the latest. */
    public static Redirect to(TestNode node) {
        Detours.install();
        Redirect redirect = new Redirect(node);
        node.cluster().onClose(redirect::close);
        CURRENT.set(redirect);
        return redirect;
    }

    static @Nullable NodeFiles files() {
        Redirect redirect = current();
        return redirect == null ? null : redirect.files;
    }

    private static @Nullable Redirect current() {
        Thread thread = Thread.currentThread();
        Redirect redirect = CURRENT.get();
        // A pool's worker inherits from whichever thread happened to start it, and goes on to run other tests.
        while (redirect != null
                && (redirect.closed || (thread instanceof ForkJoinWorkerThread && !thread.equals(redirect.owner)))) {
            redirect = redirect.outer;
        }
        return redirect;
    }

    @Override
    public void close() {
        closed = true;
        if (equals(CURRENT.get())) {
            CURRENT.set(outer);
        }
    }
}
