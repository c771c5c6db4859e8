package io.fauxbric.core.spec;

import java.util.List;
import java.util.Map;

/**
 * One host.
 *
 * @param interfaces the interfaces that belong to no RDMA port, such as the management network's
 * @param memlockBytes the locked-memory limit of each process, or {@link #UNLIMITED}
 * @param captured a recorded tree by absolute path, which stands wherever the model has no live file
 * @param overrides files by absolute path, which stand above both the model and the capture
 */
public record NodeSpec(
        String name,
        Machine machine,
        List<AdapterSpec> adapters,
        List<InterfaceSpec> interfaces,
        long memlockBytes,
        Map<String, FileSpec> captured,
        Map<String, FileSpec> overrides) {
    public static final long UNLIMITED = Long.MAX_VALUE;
}
