package io.fauxbric.checks.getinfo.info;

import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The names that a field's values have, and the API versions that define each. */
@SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
public enum Symbols {
    NONE(false, ""),
    CAPS(true, """
            MSG RMA TAGGED ATOMIC MULTICAST@1.5 COLLECTIVE@1.9 READ WRITE RECV SEND REMOTE_READ REMOTE_WRITE
            MULTI_RECV TRIGGER FENCE AV_USER_ID@1.16 PEER@2.0 TAGGED_DIRECTED_RECV@2.0 TAGGED_MULTI_RECV@2.0 HMEM@1.9
            VARIABLE_MSG@1.7-1.20 RMA_PMEM@1.6 SOURCE_ERR@1.5 LOCAL_COMM@1.5 REMOTE_COMM@1.5 SHARED_AV@1.5
            RMA_EVENT SOURCE NAMED_RX_CTX DIRECTED_RECV"""),
    TX_CAPS(true, """
            MSG RMA TAGGED ATOMIC MULTICAST@1.5 COLLECTIVE@1.9 READ WRITE SEND TRIGGER FENCE HMEM@1.9 RMA_PMEM@1.6
            NAMED_RX_CTX"""),
    RX_CAPS(true, """
            MSG RMA TAGGED ATOMIC COLLECTIVE@1.9 RECV REMOTE_READ REMOTE_WRITE MULTI_RECV TRIGGER HMEM@1.9
            VARIABLE_MSG@1.7-1.20 RMA_PMEM@1.6 SOURCE_ERR@1.5 RMA_EVENT SOURCE DIRECTED_RECV"""),
    DOMAIN_CAPS(true, "LOCAL_COMM@1.5 REMOTE_COMM@1.5 SHARED_AV@1.5"),
    MODES(true, """
            BUFFERED_RECV@1.7-1.22 CONTEXT2@1.5 RESTRICTED_COMP@1.5-1.20 NOTIFY_FLAGS_ONLY@1.5-1.20 LOCAL_MR RX_CQ_DATA
            ASYNC_IOV MSG_PREFIX CONTEXT"""),
    DOMAIN_MODES(true, "RESTRICTED_COMP@1.5-1.20"),
    MR_MODES(true, """
            MR_BASIC MR_SCALABLE MR_LOCAL@1.5 MR_RAW@1.5 MR_VIRT_ADDR@1.5 MR_ALLOCATED@1.5 MR_PROV_KEY@1.5
            MR_MMU_NOTIFY@1.5 MR_RMA_EVENT@1.5 MR_ENDPOINT@1.5 MR_HMEM@1.9 MR_COLLECTIVE@1.14"""),
    TX_FLAGS(true, "COMPLETION INJECT INJECT_COMPLETE TRANSMIT_COMPLETE DELIVERY_COMPLETE COMMIT_COMPLETE@1.6"),
    RX_FLAGS(true, "MULTI_RECV COMPLETION"),
    MESSAGE_ORDERS(true, """
            ORDER_RAR ORDER_RAW ORDER_RAS ORDER_WAR ORDER_WAW ORDER_WAS ORDER_SAR ORDER_SAW ORDER_SAS
            ORDER_RMA_RAR@1.8 ORDER_RMA_RAW@1.8 ORDER_RMA_WAR@1.8 ORDER_RMA_WAW@1.8
            ORDER_ATOMIC_RAR@1.8 ORDER_ATOMIC_RAW@1.8 ORDER_ATOMIC_WAR@1.8 ORDER_ATOMIC_WAW@1.8"""),
    TX_COMPLETION_ORDERS(true, "ORDER_STRICT@1.0-1.22"),
    RX_COMPLETION_ORDERS(true, "ORDER_STRICT@1.0-1.22 ORDER_DATA@1.0-1.22"),
    CALL_FLAGS(true, "PROV_ATTR_ONLY NUMERICHOST SOURCE"),
    FORMATS(false, """
            SOCKADDR SOCKADDR_IN SOCKADDR_IN6 SOCKADDR_IB ADDR_PSMX ADDR_GNI ADDR_STR@1.5 ADDR_IB_UD@1.6 ADDR_EFA@1.8
            SOCKADDR_IP@2.3"""),
    ENDPOINTS(false, "EP_MSG EP_DGRAM EP_RDM"),
    PROTOCOLS(false, """
            PROTO_RDMA_CM_IB_RC PROTO_IWARP PROTO_IB_UD PROTO_UDP PROTO_SOCK_TCP PROTO_GNI PROTO_RXM@1.4 PROTO_RXD@1.4
            PROTO_SHM@1.6 PROTO_RDMA_CM_IB_XRC@1.7"""),
    CONTEXTS(false, "SHARED_CONTEXT"),
    THREADING(false, "THREAD_SAFE THREAD_FID THREAD_ENDPOINT THREAD_COMPLETION THREAD_DOMAIN"),
    CONTROL_PROGRESS(false, "PROGRESS_AUTO PROGRESS_MANUAL PROGRESS_CONTROL_UNIFIED@1.21"),
    DATA_PROGRESS(false, "PROGRESS_AUTO PROGRESS_MANUAL"),
    RESOURCE_MANAGEMENT(false, "RM_ENABLED RM_DISABLED"),
    AV_TYPES(false, "AV_MAP AV_TABLE"),
    TRAFFIC_CLASSES(false, "TC_BEST_EFFORT@1.9 TC_LOW_LATENCY@1.9 TC_BULK_DATA@1.9");

    /** A constant of {@link Fi}, under its C name. */
    public record Symbol(String name, long value, int since, int until) {
        public boolean isIn(int version) {
            return since <= version && version <= until;
        }
    }

    private final boolean bits;
    private final List<Symbol> all;

    Symbols(boolean bits, String table) {
        this.bits = bits;
        all = Pattern.compile("(\\w+)(?:@(\\d+)\\.(\\d+)(?:-(\\d+)\\.(\\d+))?)?")
                .matcher(table)
                .results()
                .map(entry -> new Symbol(
                        "FI_" + entry.group(1),
                        constant(entry.group(1)),
                        version(entry.group(2), entry.group(3), 0),
                        version(entry.group(4), entry.group(5), Integer.MAX_VALUE)))
                .toList();
    }

    public List<Symbol> in(int version) {
        return all.stream().filter(symbol -> symbol.isIn(version)).toList();
    }

    /** Every bit that this version defines. */
    public long mask(int version) {
        long mask = 0;
        for (Symbol symbol : all) {
            mask |= symbol.isIn(version) ? symbol.value : 0;
        }
        return mask;
    }

    /** Whether a program written for this version could give this value. Providers add enumerators of their own. */
    public boolean allows(long value, int version) {
        if (bits) {
            return (value & ~mask(version)) == 0;
        }
        for (Symbol symbol : all) {
            if (symbol.value == value) {
                return symbol.isIn(version);
            }
        }
        return true;
    }

    /** Whether {@code given} is as strong a model as {@code asked}. Models are listed above from the strongest. */
    public boolean isAtLeast(long given, long asked) {
        for (Symbol symbol : all) {
            if (symbol.value == given || symbol.value == asked) {
                return symbol.value == given;
            }
        }
        return false;
    }

    public String format(long value) {
        StringJoiner names = new StringJoiner("|");
        long rest = value;
        for (Symbol symbol : (this == TX_CAPS || this == RX_CAPS ? CAPS : this).all) {
            if (bits ? (rest & symbol.value) == symbol.value : rest == symbol.value) {
                names.add(symbol.name);
                rest &= ~symbol.value;
            }
        }
        if (rest != 0 || value == 0) {
            boolean small = rest >>> 32 == 0 && (rest == 0 || !bits);
            names.add(small ? Long.toString(rest) : "0x" + Long.toHexString(rest));
        }
        return names.toString();
    }

    private static long constant(String name) {
        try {
            return Fi.class.getField(name).getLong(null);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(name, e);
        }
    }

    private static int version(@Nullable String major, @Nullable String minor, int otherwise) {
        return major == null || minor == null
                ? otherwise
                : Fi.version(Integer.parseInt(major), Integer.parseInt(minor));
    }
}
