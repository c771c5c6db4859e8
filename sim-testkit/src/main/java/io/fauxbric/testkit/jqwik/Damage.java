package io.fauxbric.testkit.jqwik;

import io.fauxbric.core.spec.NodeSpec;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/** One harm to one file of an adapter, of the kinds that containers, virtual machines and odd drivers show. */
record Damage(int adapter, String file, String harm) {
    private static final List<String> FILES = List.of(
            "device/numa_node",
            "device/local_cpus",
            "device/local_cpulist",
            "device/vendor",
            "device/device",
            "device/current_link_speed",
            "device/current_link_width",
            "node_type",
            "node_guid",
            "sys_image_guid",
            "node_desc",
            "fw_ver",
            "board_id",
            "ports/1/state",
            "ports/1/phys_state",
            "ports/1/rate",
            "ports/1/link_layer",
            "ports/1/lid",
            "ports/1/lid_mask_count",
            "ports/1/gids/0",
            "ports/1/pkeys/0");

    private static final List<String> HARMS =
            List.of("missing", "fails EINVAL", "fails EIO", "=", "= 0", "= -1", "= 99999999999999999999", "garbled");

    static Arbitrary<Damage> any() {
        return Combinators.combine(Arbitraries.integers().between(0, 3), Arbitraries.of(FILES), Arbitraries.of(HARMS))
                .as(Damage::new);
    }

    /** The event that does it. */
    String to(NodeSpec node) {
        return "sysfs " + node.name() + " /sys/class/infiniband/"
                + node.adapters().get(adapter % node.adapters().size()).name() + "/" + file + " " + harm;
    }
}
