package io.fauxbric.core.catalogue;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Every attribute of an adapter model. Limits carry the names that {@code ibv_devinfo -v} prints. */
public final class Attributes {
    private static final Map<String, Attribute<?>> BY_KEY = new LinkedHashMap<>();

    /** The product's name, for people. */
    public static final Attribute<String> TITLE = text("title");
    /** The kernel's name for the device, less its number: {@code mlx5_}. */
    public static final Attribute<String> NAME_PREFIX = text("name_prefix");

    public static final Attribute<Protocol> PROTOCOL = constant("protocol", Protocol.class);
    public static final Attribute<Integer> NODE_TYPE = number("node_type", 0, 0xff);
    public static final Attribute<String> FW_VER = text("fw_ver");
    public static final Attribute<String> HCA_TYPE = text("hca_type");
    public static final Attribute<String> BOARD_ID = text("board_id");
    public static final Attribute<Integer> HW_VER = count("hw_ver");
    public static final Attribute<Integer> VENDOR_ID = number("vendor_id", 0, 0xffffff);
    public static final Attribute<Integer> PCI_VENDOR = number("pci_vendor", 0, 0xffff);
    public static final Attribute<Integer> PCI_DEVICE = number("pci_device", 0, 0xffff);
    public static final Attribute<Integer> PCI_CLASS = number("pci_class", 0, 0xffffff);
    /** The first three bytes of GUIDs and MAC addresses. */
    public static final Attribute<Integer> OUI = number("oui", 0, 0xffffff);
    /** Whether a port's GUID is the node GUID plus its number; if not, port 1 shares the node GUID. */
    public static final Attribute<Boolean> PORT_GUID_OFFSET = flag("port_guid_offset");

    /** The PCI Express generation, 1 for 2.5 GT/s to 6 for 64 GT/s; 0 for an adapter on an older bus. */
    public static final Attribute<Integer> PCIE_GENERATION = number("pcie_generation", 0, 6);

    public static final Attribute<Integer> PCIE_LANES = number("pcie_lanes", 1, 32);
    /** The kernel driver that is bound to the PCI function. */
    public static final Attribute<String> DRIVER = add("driver", String.class, Attributes::word);
    /** The kernel module that registers the RDMA device. */
    public static final Attribute<String> MODULE = add("module", String.class, Attributes::word);
    /** Whether the driver has a {@code hw_rev} file, which shows {@link #HW_VER}. */
    public static final Attribute<Boolean> HW_REV_FILE = flag("hw_rev_file");
    /** Whether the driver answers performance MADs, and so has {@code ports/N/counters}. */
    public static final Attribute<Boolean> PORT_COUNTERS = flag("port_counters");
    /** The files in {@code ports/N/hw_counters}, with blanks between them. */
    public static final Attribute<String> HW_COUNTERS = add("hw_counters", String.class, Attributes::words);
    /** The driver's own files beside {@code node_guid}, one {@code NAME = TEXT} a line. */
    public static final Attribute<String> DRIVER_FILES = add("driver_files", String.class, Attributes::fileLines);

    public static final Attribute<Integer> PORTS = number("ports", 1, 8);
    public static final Attribute<LinkLayer> LINK_LAYER = constant("link_layer", LinkLayer.class);
    public static final Attribute<LinkRate> RATE = add("rate", LinkRate.class, LinkRate::parse);
    /** The LMC that a driver reports although it has no LIDs. */
    public static final Attribute<Integer> LMC = number("lmc", 0, 7);

    public static final Attribute<Long> PORT_CAP_FLAGS = bits("port_cap_flags");
    public static final Attribute<Integer> MAX_MTU = add("max_mtu", Integer.class, Attributes::mtu);
    public static final Attribute<Long> MAX_MSG_SZ = bits("max_msg_sz");
    /** The code of the number of data VLs: 1 for one, 2 for two, 3 for four, 4 for eight. */
    public static final Attribute<Integer> MAX_VL_NUM = number("max_vl_num", 0, 5);

    public static final Attribute<Integer> GID_TBL_LEN = number("gid_tbl_len", 1, 4096);
    public static final Attribute<Integer> PKEY_TBL_LEN = number("pkey_tbl_len", 0, 4096);
    /** The device's largest P_Key table, where that is not {@link #PKEY_TBL_LEN}. */
    public static final Attribute<Integer> MAX_PKEYS = number("max_pkeys", 0, 0xffff);

    public static final Attribute<Boolean> ROCE_V1 = flag("roce_v1");
    public static final Attribute<Boolean> ROCE_V2 = flag("roce_v2");
    /** Whether a RoCE completion gives the packet's format in place of a service level. UCX depends on it. */
    public static final Attribute<Boolean> PACKET_TYPE_IN_SL = flag("packet_type_in_sl");
    /** The longest send that travels in its receive completion, and reaches the buffer only when that is polled. */
    public static final Attribute<Integer> COMPLETION_DATA = count("completion_data");
    /** Whether arming a completion queue notifies at once of what it holds and has not notified of. Open MPI's openib depends on it. */
    public static final Attribute<Boolean> NOTIFIES_OF_UNPOLLED = flag("notifies_of_unpolled");
    /** Whether the data and packet counters have 64 bits; if not they stick at 32. */
    public static final Attribute<Boolean> EXTENDED_COUNTERS = flag("extended_counters");

    public static final Attribute<Long> DEVICE_CAP_FLAGS = bits("device_cap_flags");
    public static final Attribute<Long> MAX_MR_SIZE = bits("max_mr_size");
    public static final Attribute<Long> PAGE_SIZE_CAP = bits("page_size_cap");
    public static final Attribute<Integer> MAX_QP = count("max_qp");
    public static final Attribute<Integer> MAX_QP_WR = count("max_qp_wr");
    public static final Attribute<Integer> MAX_SGE = count("max_sge");
    public static final Attribute<Integer> MAX_SGE_RD = count("max_sge_rd");
    public static final Attribute<Integer> MAX_INLINE_DATA = number("max_inline_data", 0, 0x10000);
    public static final Attribute<Integer> MAX_CQ = count("max_cq");
    public static final Attribute<Integer> MAX_CQE = count("max_cqe");
    public static final Attribute<Integer> MAX_MR = count("max_mr");
    public static final Attribute<Integer> MAX_PD = count("max_pd");
    public static final Attribute<Integer> MAX_MW = count("max_mw");
    public static final Attribute<Integer> MAX_AH = count("max_ah");
    public static final Attribute<Integer> MAX_QP_RD_ATOM = number("max_qp_rd_atom", 0, 0xff);
    public static final Attribute<Integer> MAX_QP_INIT_RD_ATOM = number("max_qp_init_rd_atom", 0, 0xff);
    public static final Attribute<Integer> MAX_RES_RD_ATOM = count("max_res_rd_atom");
    public static final Attribute<Integer> MAX_SRQ = count("max_srq");
    public static final Attribute<Integer> MAX_SRQ_WR = count("max_srq_wr");
    public static final Attribute<Integer> MAX_SRQ_SGE = count("max_srq_sge");
    public static final Attribute<Integer> MAX_MCAST_GRP = count("max_mcast_grp");
    public static final Attribute<Integer> MAX_MCAST_QP_ATTACH = count("max_mcast_qp_attach");

    public static final Attribute<Integer> LOCAL_CA_ACK_DELAY = number("local_ca_ack_delay", 0, 31);
    public static final Attribute<Boolean> ATOMICS = flag("atomics");
    public static final Attribute<Integer> GENERAL_ODP_CAPS = count("general_odp_caps");
    public static final Attribute<Integer> RC_ODP_CAPS = count("rc_odp_caps");
    public static final Attribute<Integer> UD_ODP_CAPS = count("ud_odp_caps");
    /** Whether the adapter has the unreliable-connected service. */
    public static final Attribute<Boolean> UC = flag("uc");

    private Attributes() {}

    /** The attribute that a catalogue file or a scenario names. */
    static Attribute<?> named(String key) {
        Attribute<?> attribute = BY_KEY.get(key);
        if (attribute == null) {
            throw Names.unknown("adapter attribute", key, BY_KEY.keySet());
        }
        return attribute;
    }

    public static Collection<Attribute<?>> all() {
        return Collections.unmodifiableCollection(BY_KEY.values());
    }

    private static <T> Attribute<T> add(String key, Class<T> type, Function<String, T> parser) {
        Attribute<T> attribute = new Attribute<>(key, type, parser);
        BY_KEY.put(key, attribute);
        return attribute;
    }

    private static Attribute<String> text(String key) {
        return add(key, String.class, Function.identity());
    }

    private static Attribute<Integer> number(String key, int least, int most) {
        return add(key, Integer.class, text -> Numbers.inRange(text, least, most));
    }

    private static Attribute<Integer> count(String key) {
        return number(key, 0, Integer.MAX_VALUE);
    }

    private static Attribute<Long> bits(String key) {
        return add(key, Long.class, Numbers::unsigned);
    }

    private static <E extends Enum<E>> Attribute<E> constant(String key, Class<E> type) {
        return add(key, type, text -> Names.constant(type, "value", text));
    }

    private static Attribute<Boolean> flag(String key) {
        return add(key, Boolean.class, text -> switch (text.toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw new InputException("'" + text + "' is neither true nor false");
        });
    }

    /** A name that becomes a file's name. */
    private static String word(String text) {
        if (text.isEmpty() || !text.chars().allMatch(c -> c == '_' || c == '-' || Character.isLetterOrDigit(c))) {
            throw new InputException("'" + text + "' is not a name of letters, digits, '_' and '-'");
        }
        return text;
    }

    private static String words(String text) {
        return Arrays.stream(text.strip().split("\\s+", -1))
                .map(Attributes::word)
                .collect(Collectors.joining(" "));
    }

    private static String fileLines(String text) {
        text.lines().forEach(line -> {
            if (!line.contains("=")) {
                throw new InputException("'" + line + "' is not a file, such as 'nctxts = 16'");
            }
            word(line.substring(0, line.indexOf('=')).strip());
        });
        return text;
    }

    private static int mtu(String text) {
        int bytes = Numbers.inRange(text, 256, 4096);
        if (Integer.bitCount(bytes) != 1) {
            throw new InputException("an MTU is 256, 512, 1024, 2048 or 4096, not " + text);
        }
        return bytes;
    }
}
