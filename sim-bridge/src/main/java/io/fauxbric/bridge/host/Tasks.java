package io.fauxbric.bridge.host;

import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import java.util.HashMap;
import java.util.Map;

/** Each thread's traits. They are its process's {@link Heritage}, which is the main thread's, unless it has its own. */
final class Tasks {
    private static final int SWEEP_EVERY = 256;

    /** By handle, which tells a process from a later one with its id. */
    private final Map<ProcessHandle, Map<Integer, Traits>> own = new HashMap<>();

    private int changes;

    Traits get(Task task, Node node) {
        Traits traits =
                task.isMain() ? null : own.getOrDefault(handle(task), Map.of()).get(task.thread());
        Traits shared = Heritage.of(task.process(), node);
        // Limits belong to the whole process.
        return traits == null || !traits.node().equals(node.name()) ? shared : traits.with(shared.memlock());
    }

    void set(Task task, Node node, Traits traits) {
        boolean sweep = ++changes % SWEEP_EVERY == 0;
        if (sweep) {
            own.keySet().removeIf(process -> !process.isAlive());
        }
        Map<Integer, Traits> threads = own.computeIfAbsent(handle(task), _ -> new HashMap<>());
        if (sweep) {
            threads.keySet().retainAll(task.siblings());
        }
        if (task.isMain()) {
            Traits before = Heritage.of(task.process(), node);
            task.siblings().forEach(sibling -> threads.putIfAbsent(sibling, before));
            Heritage.set(task.process(), traits);
        } else {
            threads.put(task.thread(), traits);
        }
    }

    private static ProcessHandle handle(Task task) {
        return ProcessHandle.of(task.process()).orElseThrow(() -> Errno.ESRCH.because("the process has ended"));
    }
}
