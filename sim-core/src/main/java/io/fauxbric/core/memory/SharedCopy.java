package io.fauxbric.core.memory;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;

/** The chunks of one long copy, which a second thread may help with. The caller never waits for a helper that has not begun. */
final class SharedCopy {
    private static final int SPINS_BEFORE_PARKING = 2000;

    private final int chunks;
    private final IntFunction<Dma.Outcome> copyChunk;
    private final AtomicInteger next = new AtomicInteger();
    private final ReentrantLock helping = new ReentrantLock();
    private volatile Dma.Outcome outcome = Dma.Outcome.DONE;

    SharedCopy(int chunks, IntFunction<Dma.Outcome> copyChunk) {
        this.chunks = chunks;
        this.copyChunk = copyChunk;
    }

    /** The last chunk lands after all the others, since programs poll a message's last bytes. */
    Dma.Outcome run(Memory memory) {
        memory.offerToAnotherCore(this::help);
        copyChunks();
        awaitHelper();
        return outcome == Dma.Outcome.DONE ? copyChunk.apply(chunks - 1) : outcome;
    }

    /** Once the helper has let go, every chunk that it took has landed. That is sooner than a sleeper could be woken. */
    private void awaitHelper() {
        for (int spin = 0; spin < SPINS_BEFORE_PARKING && helping.isLocked(); spin++) {
            Thread.onSpinWait();
        }
        help();
    }

    private void help() {
        helping.lock();
        try {
            copyChunks();
        } finally {
            helping.unlock();
        }
    }

    private void copyChunks() {
        for (int chunk; outcome == Dma.Outcome.DONE && (chunk = next.getAndIncrement()) < chunks - 1; ) {
            Dma.Outcome result = copyChunk.apply(chunk);
            if (result != Dma.Outcome.DONE) {
                outcome = result;
            }
        }
    }
}
