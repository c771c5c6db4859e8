package io.fauxbric.bridge.ugni;

import io.fauxbric.gni.Cq;
import io.fauxbric.gni.Domain;
import io.fauxbric.gni.Nic;
import io.fauxbric.gni.ReturnCode;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The numbers that stand for one process's domains, NICs, CQs and endpoints. None is given twice. */
final class Handles {
    private record Entry(Object object, long parent) {}

    private final Map<Long, Entry> entries = new HashMap<>();
    private final Consumer<Object> onRemoval;
    private long last;

    Handles(Consumer<Object> onRemoval) {
        this.onRemoval = onRemoval;
    }

    /** Names an object, which ends with its parent; 0 is no parent. */
    long add(Object object, long parent) {
        entries.put(++last, new Entry(object, parent));
        return last;
    }

    @Nullable
    Object find(long handle) {
        Entry entry = entries.get(handle);
        return entry == null ? null : entry.object;
    }

    <T> T get(Class<T> type, long handle) {
        Object found = find(handle);
        ReturnCode.INVALID_PARAM.unless(type.isInstance(found), "no such handle");
        return type.cast(Objects.requireNonNull(found));
    }

    @Nullable
    Cq optionalCq(long handle) {
        return handle == 0 ? null : get(Cq.class, handle);
    }

    void remove(long handle) {
        Entry entry = entries.remove(handle);
        if (entry == null) {
            return;
        }
        onRemoval.accept(entry.object);
        if (entry.object instanceof Domain || entry.object instanceof Nic) {
            entries.entrySet().stream()
                    .filter(child -> child.getValue().parent == handle)
                    .map(Map.Entry::getKey)
                    .toList()
                    .forEach(this::remove);
        }
    }
}
