package io.fauxbric.checks.getinfo.info;

import static io.fauxbric.checks.getinfo.info.Part.DOMAIN_ATTR;
import static io.fauxbric.checks.getinfo.info.Part.EP_ATTR;
import static io.fauxbric.checks.getinfo.info.Part.FABRIC_ATTR;
import static io.fauxbric.checks.getinfo.info.Part.INFO;
import static io.fauxbric.checks.getinfo.info.Part.RX_ATTR;
import static io.fauxbric.checks.getinfo.info.Part.TX_ATTR;

import java.util.List;

/**
 * A member of {@code struct fi_info} or of its attributes, with its offset and width on 64-bit Linux. Releases only
 * append members, so a structure's size follows from the library's version.
 */
public enum Field {
    // The pointers come first: Info keeps them apart from the numbers.
    PROV_NAME(FABRIC_ATTR, "prov_name", 16, 8, Kind.TEXT),
    FABRIC_NAME(FABRIC_ATTR, "name", 8, 8, Kind.TEXT),
    DOMAIN_NAME(DOMAIN_ATTR, "name", 8, 8, Kind.TEXT),
    SRC_ADDR(INFO, "src_addr", 48, 8, Kind.ADDRESS),
    DEST_ADDR(INFO, "dest_addr", 56, 8, Kind.ADDRESS),

    CAPS(INFO, "caps", 8, 8, Kind.DEMANDS, Symbols.CAPS),
    MODE(INFO, "mode", 16, 8, Kind.OFFERS, Symbols.MODES),
    ADDR_FORMAT(INFO, "addr_format", 24, 4, Kind.CHOICE, Symbols.FORMATS),

    TX_CAPS(TX_ATTR, "caps", 0, 8, Kind.DEMANDS, Symbols.TX_CAPS),
    TX_MODE(TX_ATTR, "mode", 8, 8, Kind.OFFERS, Symbols.MODES),
    TX_OP_FLAGS(TX_ATTR, "op_flags", 16, 8, Kind.DEMANDS, Symbols.TX_FLAGS),
    TX_MSG_ORDER(TX_ATTR, "msg_order", 24, 8, Kind.DEMANDS, Symbols.MESSAGE_ORDERS),
    TX_COMP_ORDER(TX_ATTR, "comp_order", 32, 8, Kind.DEMANDS, Symbols.TX_COMPLETION_ORDERS),
    INJECT_SIZE(TX_ATTR, "inject_size", 40, 8, Kind.SIZE),
    TX_SIZE(TX_ATTR, "size", 48, 8, Kind.SIZE),
    TX_IOV_LIMIT(TX_ATTR, "iov_limit", 56, 8, Kind.SIZE),
    RMA_IOV_LIMIT(TX_ATTR, "rma_iov_limit", 64, 8, Kind.SIZE),
    TX_TCLASS(TX_ATTR, "tclass", 72, 4, Kind.CHOICE, Symbols.TRAFFIC_CLASSES, Fi.version(1, 9)),

    RX_CAPS(RX_ATTR, "caps", 0, 8, Kind.DEMANDS, Symbols.RX_CAPS),
    RX_MODE(RX_ATTR, "mode", 8, 8, Kind.OFFERS, Symbols.MODES),
    RX_OP_FLAGS(RX_ATTR, "op_flags", 16, 8, Kind.DEMANDS, Symbols.RX_FLAGS),
    RX_MSG_ORDER(RX_ATTR, "msg_order", 24, 8, Kind.DEMANDS, Symbols.MESSAGE_ORDERS),
    RX_COMP_ORDER(RX_ATTR, "comp_order", 32, 8, Kind.DEMANDS, Symbols.RX_COMPLETION_ORDERS),
    TOTAL_BUFFERED_RECV(RX_ATTR, "total_buffered_recv", 40, 8, Kind.OUTPUT),
    RX_SIZE(RX_ATTR, "size", 48, 8, Kind.SIZE),
    RX_IOV_LIMIT(RX_ATTR, "iov_limit", 56, 8, Kind.SIZE),

    EP_TYPE(EP_ATTR, "type", 0, 4, Kind.CHOICE, Symbols.ENDPOINTS),
    PROTOCOL(EP_ATTR, "protocol", 4, 4, Kind.CHOICE, Symbols.PROTOCOLS),
    PROTOCOL_VERSION(EP_ATTR, "protocol_version", 8, 4, Kind.SIZE),
    MAX_MSG_SIZE(EP_ATTR, "max_msg_size", 16, 8, Kind.SIZE),
    MSG_PREFIX_SIZE(EP_ATTR, "msg_prefix_size", 24, 8, Kind.OUTPUT),
    MAX_ORDER_RAW_SIZE(EP_ATTR, "max_order_raw_size", 32, 8, Kind.SIZE),
    MAX_ORDER_WAR_SIZE(EP_ATTR, "max_order_war_size", 40, 8, Kind.SIZE),
    MAX_ORDER_WAW_SIZE(EP_ATTR, "max_order_waw_size", 48, 8, Kind.SIZE),
    MEM_TAG_FORMAT(EP_ATTR, "mem_tag_format", 56, 8, Kind.CHOICE),
    EP_TX_CTX_CNT(EP_ATTR, "tx_ctx_cnt", 64, 8, Kind.SIZE, Symbols.CONTEXTS),
    EP_RX_CTX_CNT(EP_ATTR, "rx_ctx_cnt", 72, 8, Kind.SIZE, Symbols.CONTEXTS),

    THREADING(DOMAIN_ATTR, "threading", 16, 4, Kind.CHOICE, Symbols.THREADING),
    CONTROL_PROGRESS(DOMAIN_ATTR, "control_progress", 20, 4, Kind.CHOICE, Symbols.CONTROL_PROGRESS),
    DATA_PROGRESS(DOMAIN_ATTR, "data_progress", 24, 4, Kind.CHOICE, Symbols.DATA_PROGRESS),
    RESOURCE_MGMT(DOMAIN_ATTR, "resource_mgmt", 28, 4, Kind.CHOICE, Symbols.RESOURCE_MANAGEMENT),
    AV_TYPE(DOMAIN_ATTR, "av_type", 32, 4, Kind.CHOICE, Symbols.AV_TYPES),
    MR_MODE(DOMAIN_ATTR, "mr_mode", 36, 4, Kind.OFFERS, Symbols.MR_MODES),
    MR_KEY_SIZE(DOMAIN_ATTR, "mr_key_size", 40, 8, Kind.SIZE),
    CQ_DATA_SIZE(DOMAIN_ATTR, "cq_data_size", 48, 8, Kind.SIZE),
    CQ_CNT(DOMAIN_ATTR, "cq_cnt", 56, 8, Kind.SIZE),
    EP_CNT(DOMAIN_ATTR, "ep_cnt", 64, 8, Kind.SIZE),
    DOMAIN_TX_CTX_CNT(DOMAIN_ATTR, "tx_ctx_cnt", 72, 8, Kind.SIZE),
    DOMAIN_RX_CTX_CNT(DOMAIN_ATTR, "rx_ctx_cnt", 80, 8, Kind.SIZE),
    MAX_EP_TX_CTX(DOMAIN_ATTR, "max_ep_tx_ctx", 88, 8, Kind.SIZE),
    MAX_EP_RX_CTX(DOMAIN_ATTR, "max_ep_rx_ctx", 96, 8, Kind.SIZE),
    MAX_EP_STX_CTX(DOMAIN_ATTR, "max_ep_stx_ctx", 104, 8, Kind.SIZE),
    MAX_EP_SRX_CTX(DOMAIN_ATTR, "max_ep_srx_ctx", 112, 8, Kind.SIZE),
    CNTR_CNT(DOMAIN_ATTR, "cntr_cnt", 120, 8, Kind.SIZE, Symbols.NONE, Fi.version(1, 5)),
    MR_IOV_LIMIT(DOMAIN_ATTR, "mr_iov_limit", 128, 8, Kind.SIZE, Symbols.NONE, Fi.version(1, 5)),
    DOMAIN_CAPS(DOMAIN_ATTR, "caps", 136, 8, Kind.DEMANDS, Symbols.DOMAIN_CAPS, Fi.version(1, 5)),
    DOMAIN_MODE(DOMAIN_ATTR, "mode", 144, 8, Kind.OFFERS, Symbols.DOMAIN_MODES, Fi.version(1, 5)),
    MAX_ERR_DATA(DOMAIN_ATTR, "max_err_data", 168, 8, Kind.SIZE, Symbols.NONE, Fi.version(1, 5)),
    MR_CNT(DOMAIN_ATTR, "mr_cnt", 176, 8, Kind.SIZE, Symbols.NONE, Fi.version(1, 5)),
    DOMAIN_TCLASS(DOMAIN_ATTR, "tclass", 184, 4, Kind.CHOICE, Symbols.TRAFFIC_CLASSES, Fi.version(1, 9)),
    MAX_EP_AUTH_KEY(DOMAIN_ATTR, "max_ep_auth_key", 192, 8, Kind.SIZE, Symbols.NONE, Fi.version(1, 20)),
    MAX_GROUP_ID(DOMAIN_ATTR, "max_group_id", 200, 4, Kind.SIZE, Symbols.NONE, Fi.version(2, 0)),

    PROV_VERSION(FABRIC_ATTR, "prov_version", 24, 4, Kind.OUTPUT),
    API_VERSION(FABRIC_ATTR, "api_version", 28, 4, Kind.OUTPUT, Symbols.NONE, Fi.version(1, 5));

    /** What a value means as a hint. */
    public enum Kind {
        /** Bits that the application needs. */
        DEMANDS,
        /** Bits that the application can put up with. */
        OFFERS,
        /** An unsigned lower bound. */
        SIZE,
        CHOICE,
        TEXT,
        ADDRESS,
        /** Nothing: the provider may ignore it. */
        OUTPUT
    }

    public static final List<Field> ALL = List.of(values());
    public static final List<Field> POINTERS = ALL.subList(0, CAPS.index());
    public static final List<Field> NUMBERS = ALL.subList(CAPS.index(), ALL.size());

    private final Part part;
    private final String label;
    private final int offset;
    private final int width;
    private final Kind kind;
    private final Symbols symbols;
    private final int since;

    Field(Part part, String member, int offset, int width, Kind kind) {
        this(part, member, offset, width, kind, Symbols.NONE);
    }

    Field(Part part, String member, int offset, int width, Kind kind, Symbols symbols) {
        this(part, member, offset, width, kind, symbols, 0);
    }

    Field(Part part, String member, int offset, int width, Kind kind, Symbols symbols, int since) {
        this.part = part;
        this.label = part == INFO ? member : part + "." + member;
        this.offset = offset;
        this.width = width;
        this.kind = kind;
        this.symbols = symbols;
        this.since = since;
    }

    public Part part() {
        return part;
    }

    public int offset() {
        return offset;
    }

    public int width() {
        return width;
    }

    public Kind kind() {
        return kind;
    }

    public Symbols symbols() {
        return symbols;
    }

    public boolean isIn(int version) {
        return since <= version;
    }

    /** Such as {@code tx_attr.size}. */
    @Override
    public String toString() {
        return label;
    }

    @SuppressWarnings("EnumOrdinal")
    int index() {
        return ordinal();
    }
}
