package io.fauxbric.bridge.host;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.spec.Machine;
import java.util.BitSet;

/** A NUMA memory policy, as {@code set_mempolicy} takes it. The mode includes its flags. */
record Policy(int mode, BitSet nodes) {
    static final Policy DEFAULT = new Policy(0, new BitSet());

    private static final int MPOL_DEFAULT = 0;
    private static final int MPOL_PREFERRED = 1;
    private static final int MPOL_INTERLEAVE = 3;
    private static final int MPOL_LOCAL = 4;
    private static final int MPOL_PREFERRED_MANY = 5;
    private static final int MODE_FLAGS = 0xe000;

    /** Checks a policy as the kernel's {@code mpol_new} does, and drops the nodes that the machine lacks. */
    static Policy of(int mode, BitSet wanted, Machine machine) {
        int kind = mode & ~MODE_FLAGS;
        if (kind == MPOL_PREFERRED && wanted.isEmpty()) {
            return new Policy(MPOL_LOCAL, wanted);
        }
        BitSet nodes = allNodes(machine);
        nodes.and(wanted);
        boolean takesNodes = kind != MPOL_DEFAULT && kind != MPOL_LOCAL;
        if (kind < 0 || kind > MPOL_PREFERRED_MANY || (takesNodes ? nodes.isEmpty() : !wanted.isEmpty())) {
            throw Errno.EINVAL.because("the mode and the nodes do not go together");
        }
        return new Policy(mode, kind == MPOL_PREFERRED ? nodes.get(0, nodes.nextSetBit(0) + 1) : nodes);
    }

    static BitSet allNodes(Machine machine) {
        BitSet all = new BitSet();
        machine.numaNodes().forEach(node -> all.set(node.id()));
        return all;
    }

    boolean interleaves() {
        return (mode & ~MODE_FLAGS) == MPOL_INTERLEAVE;
    }

    /** Where the page at this address goes, for a thread that runs on the node {@code local}. */
    int nodeOf(long address, int local) {
        if (interleaves()) {
            return nodes.stream().toArray()[Math.floorMod(address / Linux.PAGE_BYTES, nodes.cardinality())];
        }
        return nodes.isEmpty() || (local >= 0 && nodes.get(local)) ? local : nodes.nextSetBit(0);
    }
}
