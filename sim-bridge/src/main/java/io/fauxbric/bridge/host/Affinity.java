package io.fauxbric.bridge.host;

import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.spec.Machine;
import java.util.Arrays;
import java.util.BitSet;

/** The calls of {@code cpus.c}. A mask is only recorded: where a thread really runs is left to the host. */
final class Affinity {
    private static final int OP_COUNT = 66;
    private static final int OP_GET = 67;
    private static final int OP_SET = 68;
    private static final int OP_CURRENT_CPU = 69;
    private static final int OP_BEQUEATH = 70;
    private static final int OP_INHERIT = 71;

    private final Tasks tasks;

    Affinity(Tasks tasks) {
        this.tasks = tasks;
    }

    void serve(Server server) {
        server.on(OP_COUNT, call -> machine(call).cpus().size());
        server.on(OP_GET, this::get);
        server.on(OP_SET, call -> set(call, traits(call).with(usable(call))));
        server.on(OP_CURRENT_CPU, call -> {
            Machine.Cpu cpu = traits(call).cpuOf((int) call.argument(0), machine(call));
            call.replyArgument(0, cpu.numaNode());
            return cpu.id();
        });
        server.on(
                OP_BEQUEATH,
                call -> Heritage.number(
                        call.data().byteSize() == 0
                                ? traits(call)
                                : traits(call).with(usable(call))));
        server.on(OP_INHERIT, call -> set(call, Heritage.numbered(call.argument(1), call.node())));
    }

    private static Machine machine(Call call) {
        return call.node().spec().machine();
    }

    /** Every call names a thread first. */
    private Traits traits(Call call) {
        return tasks.get(Task.named(call, call.argument(0)), call.node());
    }

    private long get(Call call) {
        long room = call.argument(1);
        int bytes = Math.ceilDiv(machine(call).cpusNear(-1).length(), Long.SIZE) * Long.BYTES;
        if (room < bytes || room % Long.BYTES != 0) {
            throw Errno.EINVAL.because("the mask is too small for the node's CPUs");
        }
        return call.reply(Arrays.copyOf(traits(call).cpus().toByteArray(), bytes));
    }

    private long set(Call call, Traits traits) {
        tasks.set(Task.named(call, call.argument(0)), call.node(), traits);
        return 0;
    }

    private static BitSet usable(Call call) {
        BitSet cpus = machine(call).cpusNear(-1);
        cpus.and(BitSet.valueOf(call.bytes()));
        if (cpus.isEmpty()) {
            throw Errno.EINVAL.because("the mask has none of the node's CPUs");
        }
        return cpus;
    }
}
