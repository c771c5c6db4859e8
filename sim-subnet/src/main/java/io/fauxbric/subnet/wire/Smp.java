package io.fauxbric.subnet.wire;

/** The attributes of subnet management (IBA 14.2.5). */
public final class Smp {
    public static final int BYTES = 64;

    public static final int NOTICE = 0x02;
    public static final int NODE_DESCRIPTION = 0x10;
    public static final int NODE_INFO = 0x11;
    public static final int SWITCH_INFO = 0x12;
    public static final int GUID_INFO = 0x14;
    public static final int PORT_INFO = 0x15;
    public static final int PKEY_TABLE = 0x16;
    public static final int SL_TO_VL_TABLE = 0x17;
    public static final int VL_ARBITRATION_TABLE = 0x18;
    public static final int LINEAR_FORWARDING_TABLE = 0x19;
    public static final int MULTICAST_FORWARDING_TABLE = 0x1b;
    public static final int SM_INFO = 0x20;
    public static final int MELLANOX_PORT_INFO = 0xff90;

    /** The 16-bit entries in a block of P_Keys or of multicast port masks. */
    public static final int BLOCK_ENTRIES = 32;

    /** Port numbers have 8 bits, and 255 is reserved. */
    public static final int MAX_PORTS = 254;

    public static final Field FIRST_WORD = new Field(0, 64);

    private Smp() {}

    public static Field entry(int index) {
        return new Field(16 * index, 16);
    }

    public static final class NodeInfo {
        public static final Field BASE_VERSION = new Field(0, 8);
        public static final Field CLASS_VERSION = new Field(8, 8);
        public static final Field TYPE = new Field(16, 8);
        public static final Field PORTS = new Field(24, 8);
        public static final Field SYSTEM_IMAGE_GUID = new Field(32, 64);
        public static final Field NODE_GUID = new Field(96, 64);
        public static final Field PORT_GUID = new Field(160, 64);
        public static final Field PARTITION_CAP = new Field(224, 16);
        public static final Field DEVICE_ID = new Field(240, 16);
        public static final Field REVISION = new Field(256, 32);
        public static final Field LOCAL_PORT = new Field(288, 8);
        public static final Field VENDOR_ID = new Field(296, 24);

        public static final int TYPE_ADAPTER = 1;
        public static final int TYPE_SWITCH = 2;

        private NodeInfo() {}
    }

    public static final class SwitchInfo {
        public static final Field LINEAR_CAP = new Field(0, 16);
        public static final Field MULTICAST_CAP = new Field(32, 16);
        public static final Field LINEAR_TOP = new Field(48, 16);
        public static final Field DEFAULT_PORTS = new Field(64, 24);
        public static final Field LIFE_TIME = new Field(88, 5);
        public static final Field PORT_STATE_CHANGE = new Field(93, 1);
        public static final Field OPTIMIZED_SL_TO_VL = new Field(94, 2);
        public static final Field PARTITION_ENFORCEMENT_CAP = new Field(112, 16);
        public static final Field ENFORCEMENT_CAPS = new Field(128, 4);
        public static final Field ENHANCED_PORT_0 = new Field(132, 1);

        private SwitchInfo() {}
    }

    public static final class PortInfo {
        public static final Field M_KEY = new Field(0, 64);
        public static final Field GID_PREFIX = new Field(64, 64);
        public static final Field LID = new Field(128, 16);
        public static final Field SM_LID = new Field(144, 16);
        public static final Field CAPABILITY_MASK = new Field(160, 32);
        public static final Field M_KEY_LEASE = new Field(208, 16);
        public static final Field LOCAL_PORT = new Field(224, 8);
        public static final Field WIDTH_ENABLED = new Field(232, 8);
        public static final Field WIDTH_SUPPORTED = new Field(240, 8);
        public static final Field WIDTH_ACTIVE = new Field(248, 8);
        public static final Field SPEED_SUPPORTED = new Field(256, 4);
        public static final Field STATE = new Field(260, 4);
        public static final Field PHYSICAL_STATE = new Field(264, 4);
        public static final Field LINK_DOWN_DEFAULT = new Field(268, 4);
        public static final Field M_KEY_PROTECTION = new Field(272, 2);
        public static final Field LMC = new Field(277, 3);
        public static final Field SPEED_ACTIVE = new Field(280, 4);
        public static final Field SPEED_ENABLED = new Field(284, 4);
        public static final Field NEIGHBOR_MTU = new Field(288, 4);
        public static final Field SM_SL = new Field(292, 4);
        public static final Field VL_CAP = new Field(296, 4);
        public static final Field VL_HIGH_LIMIT = new Field(304, 8);
        public static final Field VL_ARBITRATION_HIGH_CAP = new Field(312, 8);
        public static final Field VL_ARBITRATION_LOW_CAP = new Field(320, 8);
        public static final Field MTU_CAP = new Field(332, 4);
        public static final Field STALL_COUNT_AND_HOQ_LIFE = new Field(336, 8);
        public static final Field OPERATIONAL_VLS = new Field(344, 4);
        public static final Field ENFORCE_INBOUND = new Field(348, 1);
        public static final Field ENFORCE_OUTBOUND = new Field(349, 1);
        public static final Field FILTER_RAW = new Field(350, 2);
        public static final Field M_KEY_VIOLATIONS = new Field(352, 16);
        public static final Field PKEY_VIOLATIONS = new Field(368, 16);
        public static final Field QKEY_VIOLATIONS = new Field(384, 16);
        public static final Field GUID_CAP = new Field(400, 8);
        public static final Field CLIENT_REREGISTER = new Field(408, 1);
        public static final Field SUBNET_TIMEOUT = new Field(411, 5);
        public static final Field RESPONSE_TIME = new Field(419, 5);
        public static final Field ERROR_THRESHOLDS = new Field(424, 8);
        public static final Field CAPABILITY_MASK_2 = new Field(480, 16);
        public static final Field EXTENDED_ACTIVE = new Field(496, 4);
        public static final Field EXTENDED_SUPPORTED = new Field(500, 4);
        public static final Field EXTENDED_ENABLED = new Field(507, 5);

        public static final int NO_EXTENDED_SPEED = 30;

        public static final int HAS_MASK_2 = 1 << 15;
        public static final int HAS_CLIENT_REREGISTER = 1 << 25;
        public static final int HAS_2X_AND_HDR = 0x30;
        public static final int HAS_NDR = 0x400;

        private PortInfo() {}
    }

    /** Mellanox's ExtendedPortInfo, whose one speed is FDR10. */
    public static final class MellanoxPortInfo {
        public static final Field STATE_CHANGE_ENABLE = new Field(24, 8);
        public static final Field SUPPORTED = new Field(56, 8);
        public static final Field ENABLED = new Field(88, 8);
        public static final Field ACTIVE = new Field(120, 8);

        private MellanoxPortInfo() {}
    }

    public static final class SmInfo {
        public static final Field GUID = new Field(0, 64);
        public static final Field ACTIVITY = new Field(128, 32);
        public static final Field STATE = new Field(164, 4);

        public static final int MASTER = 3;

        private SmInfo() {}
    }

    public static final class Notice {
        public static final Field GENERIC = new Field(0, 1);
        public static final Field TYPE = new Field(1, 7);
        public static final Field PRODUCER = new Field(8, 24);
        public static final Field NUMBER = new Field(32, 16);
        public static final Field ISSUER_LID = new Field(48, 16);
        public static final Field LINK_CHANGE_LID = new Field(80, 16);
        public static final Field LOCAL_CHANGE_LID = new Field(96, 16);
        public static final Field LOCAL_CHANGE_MASK = new Field(128, 32);

        public static final int URGENT = 1;
        public static final int INFORMATIONAL = 4;
        public static final int LINK_CHANGE = 128;
        public static final int LOCAL_CHANGE = 144;

        private Notice() {}
    }
}
