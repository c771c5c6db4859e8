package io.fauxbric.bridge.host;

import io.fauxbric.bridge.paths.ProcessFiles;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.sysfs.CpuSets;
import io.fauxbric.sysfs.Entry;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Optional;

/** The host's {@code /proc/PID/status} and {@code limits}, with the node's CPUs, NUMA nodes and locked-memory limit. */
final class StatusFiles implements ProcessFiles {
    /** {@code MAX_NUMNODES} in distributions' kernels. */
    private static final int NODE_MASK_BITS = 1024;

    private final Tasks tasks;

    StatusFiles(Tasks tasks) {
        this.tasks = tasks;
    }

    @Override
    public Optional<Entry.File> find(Call call, int thread, String name) {
        if (!(name.equals("status") || name.equals("limits"))
                || !Files.isReadable(Path.of("/proc/" + thread + "/" + name))) {
            return Optional.empty();
        }
        return Optional.of(new Entry.File(0444, () -> {
            Traits traits = tasks.get(Task.named(call, thread), call.node());
            String text = Task.read(thread, name);
            return (name.equals("status")
                            ? status(text, traits, call.node().spec().machine())
                            : limits(text, traits.memlock()))
                    .getBytes(StandardCharsets.ISO_8859_1);
        }));
    }

    private static String status(String host, Traits traits, Machine machine) {
        BitSet nodes = Policy.allNodes(machine);
        return host.replaceFirst(
                "\nCpus_allowed:.*\nCpus_allowed_list:.*(\nMems_allowed.*){0,2}",
                "\nCpus_allowed:\t"
                        + CpuSets.mask(traits.cpus(), machine.cpusNear(-1).length())
                        + "\nCpus_allowed_list:\t" + CpuSets.list(traits.cpus())
                        + "\nMems_allowed:\t" + CpuSets.mask(nodes, NODE_MASK_BITS)
                        + "\nMems_allowed_list:\t" + CpuSets.list(nodes));
    }

    private static String limits(String host, Limits.Limit limit) {
        return host.replaceFirst(
                "Max locked memory.*",
                "%-25s %-20s %-20s %-10s"
                        .formatted("Max locked memory", words(limit.soft()), words(limit.hard()), "bytes"));
    }

    private static String words(long bytes) {
        return bytes == NodeSpec.UNLIMITED ? "unlimited" : Long.toString(bytes);
    }
}
