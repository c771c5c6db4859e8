package io.fauxbric.bridge.host;

import io.fauxbric.core.Node;
import io.fauxbric.core.spec.Machine;
import java.util.BitSet;

/**
 * What a thread hands down to the threads and processes that it starts. Its sets are never changed.
 *
 * @param node the node that the rest is true of
 */
record Traits(String node, BitSet cpus, Policy policy, Limits.Limit memlock) {
    static Traits initial(Node node) {
        long memlock = node.spec().memlockBytes();
        return new Traits(
                node.name(), node.spec().machine().cpusNear(-1), Policy.DEFAULT, new Limits.Limit(memlock, memlock));
    }

    Traits with(BitSet changed) {
        return new Traits(node, changed, policy, memlock);
    }

    Traits with(Policy changed) {
        return new Traits(node, cpus, changed, memlock);
    }

    Traits with(Limits.Limit changed) {
        return new Traits(node, cpus, policy, changed);
    }

    /** The CPU that a thread runs on. Threads with one mask are spread over it, and none migrates. */
    Machine.Cpu cpuOf(int thread, Machine machine) {
        int id = cpus.stream().toArray()[thread % cpus.cardinality()];
        return machine.cpus().stream().filter(cpu -> cpu.id() == id).findFirst().orElseThrow();
    }
}
