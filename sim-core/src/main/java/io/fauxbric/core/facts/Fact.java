package io.fauxbric.core.facts;

import io.fauxbric.core.PhysicalState;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.PciAddress;
import java.util.List;
import java.util.Map;

/**
 * One thing that a recording may tell of a host, a device or a port.
 *
 * @param key its name in a scenario file, where it has one
 */
@SuppressWarnings("UnusedTypeParameter") // It types the values that Facts keeps under this key.
public record Fact<T>(String key, String label) {
    // Of a host.
    public static final Fact<String> HOST_NAME = new Fact<>("name", "host name");
    public static final Fact<Machine> MACHINE = new Fact<>("machine", "layout of CPUs and memory");
    public static final Fact<Map<String, FileSpec>> CAPTURE = new Fact<>("captured", "captured tree");
    public static final Fact<List<IpPrefix>> SUBNETS = new Fact<>("subnets", "routing table");

    // Of an adapter or a switch.
    public static final Fact<Boolean> IS_SWITCH = new Fact<>("is_switch", "answer to 'is it a switch?'");
    public static final Fact<String> NAME = new Fact<>("name", "name");
    public static final Fact<Long> NODE_GUID = new Fact<>("node_guid", "node GUID");
    public static final Fact<Long> SYSTEM_GUID = new Fact<>("sys_image_guid", "system image GUID");
    public static final Fact<String> DESCRIPTION = new Fact<>("description", "description");
    public static final Fact<Integer> PORT_COUNT = new Fact<>("ports", "number of ports");
    public static final Fact<List<PciAddress>> PCI_PATH = new Fact<>("pci", "PCI path");
    public static final Fact<Integer> NUMA_NODE = new Fact<>("numa", "NUMA node");
    public static final Fact<Boolean> ENHANCED_PORT_0 = new Fact<>("enhanced_port_0", "enhanced port 0");
    public static final Fact<Map<Integer, Integer>> ROUTES = new Fact<>("routes", "forwarding table");

    // Of a port. A switch's own LID is that of its port 0.
    public static final Fact<Long> GUID = new Fact<>("guid", "port GUID");
    public static final Fact<Integer> LID = new Fact<>("lid", "LID");
    public static final Fact<Integer> LMC = new Fact<>("lmc", "LMC");
    public static final Fact<Integer> SM_LID = new Fact<>("sm_lid", "SM LID");
    public static final Fact<LinkLayer> LINK_LAYER = new Fact<>("link_layer", "link layer");
    public static final Fact<LinkRate> RATE = new Fact<>("rate", "rate");
    /** The product of width and speed alone, in whole Gb/s, as {@code ibstat} prints it. */
    public static final Fact<Integer> GBPS = new Fact<>("gbps", "rate in Gb/s");

    public static final Fact<PortState> STATE = new Fact<>("state", "state");
    public static final Fact<PhysicalState> PHYSICAL_STATE = new Fact<>("phys_state", "physical state");
    /** As sysfs shows it. Verbs show {@link Attributes#PORT_CAP_FLAGS}, in which one bit means something else. */
    public static final Fact<Long> CAPABILITIES = new Fact<>("cap_mask", "capability mask");

    public static final Fact<Integer> ACTIVE_MTU = new Fact<>("active_mtu", "active MTU");
    public static final Fact<Integer> SUBNET_TIMEOUT = new Fact<>("subnet_timeout", "subnet time-out");
    public static final Fact<List<Integer>> PKEYS = new Fact<>("pkeys", "P_Key table");
    /** Empty for a port that is known to have no interface. */
    public static final Fact<String> NETDEV = new Fact<>("netdev", "interface");

    public static final Fact<Long> MAC = new Fact<>("mac", "MAC address");
    public static final Fact<Integer> MTU = new Fact<>("mtu", "interface MTU");

    static Fact<Gid> gid(int slot) {
        return new Fact<>("gids", "GID " + slot);
    }

    static Fact<GidType> gidType(int slot) {
        return new Fact<>("gids", "type of GID " + slot);
    }
}
