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
import java.util.regex.Pattern;

/** The host's {@code /proc/PID/status}, {@code stat} and {@code limits}, with the node's CPUs, NUMA nodes and locked-memory limit. */
final class StatusFiles implements ProcessFiles {
    /** {@code MAX_NUMNODES} in distributions' kernels. */
    private static final int NODE_MASK_BITS = 1024;

    private static final int PROCESSOR_FIELD = 39;
    private static final Pattern FILE = Pattern.compile("/proc/\\d+(/task/\\d+)?/(status|limits|stat)");

    private final Tasks tasks;

    StatusFiles(Tasks tasks) {
        this.tasks = tasks;
    }

    @Override
    public Optional<Entry.File> find(Call call, int thread, String path) {
        String name = path.substring(path.lastIndexOf('/') + 1);
        if (!FILE.matcher(path).matches() || !Files.isReadable(Path.of(path))) {
            return Optional.empty();
        }
        return Optional.of(new Entry.File(0444, () -> {
            Traits traits = tasks.get(Task.named(call, thread), call.node());
            Machine machine = call.node().spec().machine();
            String host = Task.read(path);
            String text = switch (name) {
                case "status" -> status(host, traits, machine);
                case "limits" -> limits(host, traits.memlock());
                default -> stat(host, traits.cpuOf(thread, machine));
            };
            return text.getBytes(StandardCharsets.ISO_8859_1);
        }));
    }

    /** The second field is a name in brackets, which may hold anything. */
    private static String stat(String host, Machine.Cpu cpu) {
        int third = host.lastIndexOf(')') + 2;
        String[] fields = host.substring(third).split(" ", -1);
        fields[PROCESSOR_FIELD - 3] = Integer.toString(cpu.id());
        return host.substring(0, third) + String.join(" ", fields);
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
