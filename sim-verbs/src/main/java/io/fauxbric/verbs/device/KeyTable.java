package io.fauxbric.verbs.device;

import io.fauxbric.verbs.MemoryWindow;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** An adapter's memory keys: an index in the upper 24 bits, and a low byte that makes a stale key fail. */
final class KeyTable {
    private final int firstIndex;
    private final List<@Nullable Keyed> slots = new ArrayList<>();
    private final Queue<Integer> freedKeys = new ArrayDeque<>(2);

    KeyTable(int firstIndex) {
        this.firstIndex = firstIndex;
    }

    int add(Keyed memory) {
        Integer freed = freedKeys.poll();
        if (freed == null) {
            slots.add(memory);
            return (firstIndex + slots.size() - 1) << Byte.SIZE;
        }
        slots.set(slot(freed), memory);
        return MemoryWindow.nextKey(freed);
    }

    void remove(int key) {
        slots.set(slot(key), null);
        freedKeys.add(key);
    }

    /** What has exactly this key. */
    @Nullable
    Keyed get(int key) {
        Keyed found = withIndexOf(key);
        return found != null && found.key == key ? found : null;
    }

    @Nullable
    Keyed withIndexOf(int key) {
        int slot = slot(key);
        return slot >= 0 && slot < slots.size() ? slots.get(slot) : null;
    }

    private int slot(int key) {
        return (key >>> Byte.SIZE) - firstIndex;
    }
}
