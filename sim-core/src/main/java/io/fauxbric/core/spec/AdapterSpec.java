package io.fauxbric.core.spec;

import io.fauxbric.core.catalogue.AdapterModel;
import java.util.List;

/**
 * One adapter in a node.
 *
 * @param pciPath the bridges from the root bus down, and last the adapter itself
 * @param numaNode the NUMA node that its root complex is on, or -1 where firmware does not say
 */
public record AdapterSpec(
        String name,
        AdapterModel model,
        List<PciAddress> pciPath,
        int numaNode,
        long nodeGuid,
        long systemImageGuid,
        String description,
        List<PortSpec> ports) {
    /** A Cray NIC's address, which is also the end of its GUID and of its MAC address. */
    public int nicAddress() {
        return (int) nodeGuid & 0xff_ffff;
    }

    public PciAddress pci() {
        return pciPath.getLast();
    }
}
