package io.fauxbric.verbs;

/** Remote access to a part of a region, granted by {@link SendRequest#bind} under a key of its own. */
public interface MemoryWindow extends AutoCloseable {
    /** A type 1 window is bound again at will. A type 2 window serves one queue pair, and must be invalidated first. */
    enum Type {
        ONE,
        TWO
    }

    /** The key that it was allocated with. A bind changes the low byte. */
    int initialKey();

    /** The key to use for the bind after the one that used {@code key}, as {@code ibv_inc_rkey} gives it. */
    static int nextKey(int key) {
        return (key & ~0xff) | ((key + 1) & 0xff);
    }

    @Override
    void close();
}
