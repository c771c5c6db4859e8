package io.fauxbric.bridge.uverbs;

import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.device.Resource;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A context's objects, by the lowest free number. */
final class Handles {
    private final List<@Nullable Handle> byNumber = new ArrayList<>();
    private final Map<Resource, Handle> byResource = new HashMap<>();
    private final BitSet used = new BitSet();

    Handle add(Resource resource, long userHandle) {
        Handle handle = new Handle(used.nextClearBit(0), resource, userHandle);
        used.set(handle.number);
        if (handle.number == byNumber.size()) {
            byNumber.add(null);
        }
        byNumber.set(handle.number, handle);
        byResource.put(resource, handle);
        return handle;
    }

    @Nullable
    Handle find(int number) {
        return number >= 0 && number < byNumber.size() ? byNumber.get(number) : null;
    }

    @Nullable
    Handle of(Resource resource) {
        return byResource.get(resource);
    }

    Handle handle(int number, Class<? extends Resource> kind) {
        Handle handle = find(number);
        if (handle == null || !kind.isInstance(handle.resource)) {
            throw Errno.EINVAL.because("handle " + number + " is no " + kind.getSimpleName());
        }
        return handle;
    }

    <T extends Resource> T get(int number, Class<T> kind) {
        return kind.cast(handle(number, kind).resource);
    }

    /** Returns false if another thread removed it first. */
    boolean remove(Handle handle) {
        boolean present = byResource.remove(handle.resource) != null;
        if (present) {
            byNumber.set(handle.number, null);
            used.clear(handle.number);
        }
        return present;
    }

    Collection<Handle> all() {
        return byResource.values();
    }
}
