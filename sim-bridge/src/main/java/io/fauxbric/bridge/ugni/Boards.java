package io.fauxbric.bridge.ugni;

import java.util.ArrayDeque;
import java.util.LinkedHashSet;
import java.util.Queue;
import java.util.Set;
import java.util.function.Supplier;

/** Keeps every process's {@link Board} true as the model changes. Used under the cluster's lock. */
final class Boards {
    /** Those with an answer that their process may have taken. */
    private final Set<Board> offering = new LinkedHashSet<>();

    /** In the order of their changes: a message is shown before the events that tell of it. */
    private final Queue<Board.Notice> stale = new ArrayDeque<>();

    /** Tells the model what programs have taken. Reading their memory is dear, so a send does so only when short of room. */
    void collect() {
        offering.removeIf(board -> !board.collect());
    }

    /** Runs a step of the model, and shows programs what it changed. */
    <T> T call(Supplier<T> step) {
        refresh();
        try {
            return step.get();
        } finally {
            refresh();
        }
    }

    void run(Runnable step) {
        call(() -> {
            step.run();
            return true;
        });
    }

    private void refresh() {
        while (!stale.isEmpty()) {
            stale.remove().refresh();
        }
    }

    void addStale(Board.Notice notice) {
        stale.add(notice);
    }

    void addOffering(Board board) {
        offering.add(board);
    }
}
