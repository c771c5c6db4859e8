package io.fauxbric.bridge.host;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.core.base.Errno;
import java.util.BitSet;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The calls of {@code numa.c}. Policies are checked, recorded and reported; no real page moves. */
final class MemoryPolicies {
    private static final int OP_SET = 72;
    private static final int OP_GET = 73;
    private static final int OP_BIND = 74;
    private static final int OP_PAGE = 75;

    private static final int MPOL_BIND = 2;
    private static final int MPOL_F_NODE = 1;
    private static final int MPOL_F_ADDR = 2;
    private static final int MPOL_F_MEMS_ALLOWED = 4;

    /** A value for each address of one process. Each key starts a range that ends at the next. */
    private static final class Ranges {
        private final TreeMap<Long, Policy> starts = new TreeMap<>(Map.of(Long.MIN_VALUE, Policy.DEFAULT));

        Policy at(long address) {
            return Objects.requireNonNull(starts.floorEntry(address)).getValue();
        }

        void set(long start, long end, Policy policy) {
            starts.put(end, at(end));
            starts.subMap(start, end).clear();
            starts.putIfAbsent(start, policy);
        }
    }

    private record Memory(Ranges bound, Ranges moved) {}

    private final Tasks tasks;

    MemoryPolicies(Tasks tasks) {
        this.tasks = tasks;
    }

    void serve(Server server) {
        server.on(OP_SET, call -> {
            tasks.set(task(call), call.node(), traits(call).with(policy(call)));
            return 0;
        });
        server.on(OP_GET, this::get);
        server.on(OP_BIND, MemoryPolicies::bind);
        server.on(OP_PAGE, this::page);
    }

    private static Task task(Call call) {
        return Task.named(call, call.argument(0));
    }

    private Traits traits(Call call) {
        return tasks.get(task(call), call.node());
    }

    private static Memory memory(Call call) {
        return call.process().attachment(Memory.class, () -> new Memory(new Ranges(), new Ranges()));
    }

    private static Policy policy(Call call) {
        return Policy.of(
                (int) call.argument(1),
                BitSet.valueOf(call.bytes()),
                call.node().spec().machine());
    }

    private static long bind(Call call) {
        long start = call.argument(2);
        long end = start + Math.ceilDiv(call.argument(3), Linux.PAGE_BYTES) * Linux.PAGE_BYTES;
        if (start % Linux.PAGE_BYTES != 0 || end < start) {
            throw Errno.EINVAL.because("the range is not whole pages");
        }
        memory(call).bound.set(start, end, policy(call));
        memory(call).moved.set(start, end, Policy.DEFAULT);
        return 0;
    }

    /** Returns the mode or node, and replies with the nodes. */
    private long get(Call call) {
        long flags = call.argument(1);
        long address = call.argument(2);
        long room = call.argument(3);
        BitSet all = Policy.allNodes(call.node().spec().machine());
        Policy policy = (flags & MPOL_F_ADDR) != 0
                ? memory(call).bound.at(address)
                : traits(call).policy();
        boolean valid = flags == MPOL_F_MEMS_ALLOWED
                || flags == MPOL_F_ADDR
                || flags == (MPOL_F_ADDR | MPOL_F_NODE)
                || (address == 0 && (flags == 0 || (flags == MPOL_F_NODE && policy.interleaves())));
        if (!valid || Long.compareUnsigned(room, all.length()) < 0) {
            throw Errno.EINVAL.because("the flags or the size of the mask are wrong");
        }
        if (flags == MPOL_F_MEMS_ALLOWED) {
            call.reply(all.toByteArray());
            return 0;
        }
        call.reply(policy.nodes().toByteArray());
        return (flags & MPOL_F_NODE) != 0 ? nodeOf(call, address) : policy.mode();
    }

    /** One page of {@code move_pages}: moves it if asked to, and returns its node. */
    private long page(Call call) {
        long page = call.argument(1) & -Linux.PAGE_BYTES;
        if (call.argument(2) != 0) {
            int target = (int) call.argument(3);
            if (target < 0 || !Policy.allNodes(call.node().spec().machine()).get(target)) {
                throw Errno.ENODEV.because("no NUMA node " + target);
            }
            if (page < 0 || page + Linux.PAGE_BYTES < 0) {
                throw Errno.EFAULT.because("no such page");
            }
            BitSet only = new BitSet();
            only.set(target);
            memory(call).moved.set(page, page + Linux.PAGE_BYTES, new Policy(MPOL_BIND, only));
        }
        return nodeOf(call, page);
    }

    private int nodeOf(Call call, long address) {
        Traits traits = traits(call);
        return Stream.of(memory(call).moved.at(address), memory(call).bound.at(address))
                .filter(policy -> !policy.equals(Policy.DEFAULT))
                .findFirst()
                .orElse(traits.policy())
                .nodeOf(
                        address,
                        traits.cpuOf((int) call.argument(0), call.node().spec().machine())
                                .numaNode());
    }
}
