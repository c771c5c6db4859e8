package io.fauxbric.core.memory;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.IntFunction;

/** The chunks of one long copy, which a second thread may help with. The caller never waits for a helper that has not begun. */
final class SharedCopy {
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
        // Once the helper has let go, every chunk that it took has landed.
        help();
        return outcome == Dma.Outcome.DONE ? copyChunk.apply(chunks - 1) : outcome;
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
