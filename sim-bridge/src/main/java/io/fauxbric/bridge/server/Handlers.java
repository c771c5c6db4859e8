package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.Bugs;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import org.jspecify.annotations.Nullable;

/** The handlers of the shim's {@code OP_} numbers. No failure of one reaches the thread that serves. */
final class Handlers {
    private static final int MAX_OPS = 512;

    private final @Nullable Object[] byOp = new Object[MAX_OPS];

    void add(int op, Object handler) {
        if (byOp[op] != null) {
            throw new IllegalStateException("two handlers for op " + op);
        }
        byOp[op] = handler;
    }

    long answer(int op, Call call) {
        try {
            return find(op) instanceof Handler handler ? handler.handle(call) : -Errno.ENOSYS.number();
        } catch (ErrnoException e) {
            return -e.errno().number();
        } catch (RuntimeException bug) {
            Bugs.report(bug);
            return -Errno.EIO.number();
        }
    }

    void take(long op, long first, long second, long third) {
        try {
            if (find(op) instanceof PostHandler handler) {
                handler.handle(first, second, third);
            }
        } catch (ErrnoException _) {
            // It named something that is gone.
        } catch (RuntimeException bug) {
            Bugs.report(bug);
        }
    }

    private @Nullable Object find(long op) {
        return op >= 0 && op < MAX_OPS ? byOp[(int) op] : null;
    }
}
