package io.fauxbric.bridge.ucma;

import io.fauxbric.core.base.Errno;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;

/** Numbers the things that a program names in its commands, each with the lowest free number. */
final class Handles<T> {
    private final BitSet used = new BitSet();
    private final Map<Integer, T> things = new HashMap<>();

    T add(IntFunction<T> make) {
        int handle = used.nextClearBit(0);
        T thing = make.apply(handle);
        used.set(handle);
        things.put(handle, thing);
        return thing;
    }

    T get(int handle) {
        T thing = things.get(handle);
        if (thing == null) {
            throw Errno.ENOENT.because("nothing has the handle " + handle);
        }
        return thing;
    }

    void remove(int handle) {
        things.remove(handle);
        used.clear(handle);
    }
}
