package io.fauxbric.subnet.wire;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The records of subnet administration (IBA 15.2). A list of components is in the order of the component mask's bits. */
public final class Sa {
    public static final int CLASS_VERSION = 2;
    public static final Field ATTRIBUTE_OFFSET = new Field(352, 16);
    public static final Field COMPONENT_MASK = new Field(384, 64);
    public static final Field DATA = new Field(448, 1600);

    public static final int NODE = 0x11;
    public static final int PORT_INFO = 0x12;
    public static final int SL_TO_VL = 0x13;
    public static final int SWITCH_INFO = 0x14;
    public static final int LINEAR_FORWARDING = 0x15;
    public static final int SM_INFO = 0x18;
    public static final int LINK = 0x20;
    public static final int SERVICE = 0x31;
    public static final int PKEY_TABLE = 0x33;
    public static final int PATH = 0x35;
    public static final int MEMBER = 0x38;
    public static final int INFORM_INFO = 0xf3;

    public static final int NO_RESOURCES = 0x100;
    public static final int INVALID_REQUEST = 0x200;
    public static final int NO_RECORDS = 0x300;
    public static final int TOO_MANY_RECORDS = 0x400;
    public static final int INVALID_GID = 0x500;
    public static final int INSUFFICIENT_COMPONENTS = 0x600;

    /** OpenSM's subnet timeout and packet lifetime: 4.096 µs times two to this power, about a second. */
    public static final int LIFETIME = 18;

    public static final int GREATER = 0;
    public static final int LESS = 1;
    public static final int EXACTLY = 2;

    /** Most records start with a LID, and go on with a port or a block number. */
    public static final Field LID = new Field(0, 16);

    public static final Field PORT = new Field(16, 8);
    public static final Field SECOND_PORT = new Field(24, 8);
    public static final Field BLOCK = new Field(16, 16);
    public static final Field PKEY_PORT = new Field(32, 8);
    public static final Field TO_LID = new Field(32, 16);

    public static final Field NODE_INFO = new Field(32, 320);
    public static final Field NODE_DESCRIPTION = new Field(352, 512);
    public static final Field PORT_INFO_BODY = new Field(32, 512);
    public static final Field SWITCH_INFO_BODY = new Field(32, 160);
    public static final Field SM_INFO_BODY = new Field(32, 168);
    public static final Field TABLE_BLOCK = new Field(64, 512);
    public static final Field SL_TO_VL_BODY = new Field(64, 64);

    public static final List<Field> NODE_COMPONENTS = fields(16, 16, 8, 8, 8, 8, 64, 64, 64, 16, 16, 32, 8, 24, 512);
    public static final List<Field> PORT_INFO_COMPONENTS =
            fields(16, 8, 8, 64, 64, 16, 16, 32, 16, 16, 8, 8, 8, 8, 4, 4, 4, 4);
    public static final List<Field> LINK_COMPONENTS = fields(16, 8, 8, 16);
    public static final List<Field> PORT_PAIR_COMPONENTS = fields(16, 8, 8);
    public static final List<Field> BLOCK_COMPONENTS = fields(16, 16, 8);

    /** The one component of PortInfoRecord that matches by its set bits. */
    public static final int CAPABILITY_COMPONENT = 7;

    private Sa() {}

    /** Fields of these lengths, one after another. */
    private static List<Field> fields(int... lengths) {
        List<Field> fields = new ArrayList<>();
        int offset = 0;
        for (int bits : lengths) {
            fields.add(new Field(offset, bits));
            offset += bits;
        }
        return List.copyOf(fields);
    }

    /** An empty record that ends with this field, padded as in a table. */
    public static byte[] recordUpTo(Field last) {
        return new byte[Math.ceilDiv(last.offset() + last.bits(), Long.SIZE) * Long.BYTES];
    }

    public static final class PathRecord {
        public static final int BYTES = 64;
        public static final List<Field> COMPONENTS =
                fields(32, 32, 128, 128, 16, 16, 1, 3, 20, 8, 8, 1, 7, 16, 12, 4, 2, 6, 2, 6, 2, 6);
        public static final Field SERVICE_ID = new Field(0, 64);
        public static final Field DGID = COMPONENTS.get(2);
        public static final Field SGID = COMPONENTS.get(3);
        public static final Field DLID = COMPONENTS.get(4);
        public static final Field SLID = COMPONENTS.get(5);
        public static final Field REVERSIBLE = COMPONENTS.get(11);
        public static final Field PATHS = COMPONENTS.get(12);
        public static final Field PKEY = COMPONENTS.get(13);
        public static final Field SL = COMPONENTS.get(15);
        public static final Field MTU_SELECTOR = COMPONENTS.get(16);
        public static final Field MTU = COMPONENTS.get(17);
        public static final Field RATE_SELECTOR = COMPONENTS.get(18);
        public static final Field RATE = COMPONENTS.get(19);
        public static final Field LIFETIME_SELECTOR = COMPONENTS.get(20);
        public static final Field LIFETIME = COMPONENTS.get(21);

        private PathRecord() {}
    }

    public static final class MemberRecord {
        public static final int BYTES = 56;
        public static final List<Field> COMPONENTS = fields(128, 128, 32, 16, 2, 6, 8, 16, 2, 6, 2, 6, 4, 20, 8, 4, 4);
        public static final Field MGID = COMPONENTS.get(0);
        public static final Field PORT_GID = COMPONENTS.get(1);
        public static final Field QKEY = COMPONENTS.get(2);
        public static final Field MLID = COMPONENTS.get(3);
        public static final Field MTU_SELECTOR = COMPONENTS.get(4);
        public static final Field MTU = COMPONENTS.get(5);
        public static final Field TRAFFIC_CLASS = COMPONENTS.get(6);
        public static final Field PKEY = COMPONENTS.get(7);
        public static final Field RATE_SELECTOR = COMPONENTS.get(8);
        public static final Field RATE = COMPONENTS.get(9);
        public static final Field LIFETIME_SELECTOR = COMPONENTS.get(10);
        public static final Field LIFETIME = COMPONENTS.get(11);
        public static final Field SL = COMPONENTS.get(12);
        public static final Field FLOW_LABEL = COMPONENTS.get(13);
        public static final Field SCOPE = COMPONENTS.get(15);
        public static final Field JOIN_STATE = COMPONENTS.get(16);

        public static final int FULL_MEMBER = 1;
        public static final int NON_MEMBER = 2;
        public static final int SEND_ONLY_FULL_MEMBER = 8;

        /** The components that a join or a leave needs, and those that making a group needs as well. */
        public static final long TO_JOIN = mask(PORT_GID, JOIN_STATE);

        public static final long TO_CREATE = mask(QKEY, TRAFFIC_CLASS, PKEY, SL, FLOW_LABEL);

        private MemberRecord() {}

        public static long mask(Field... components) {
            return Arrays.stream(components)
                    .mapToLong(field -> 1L << COMPONENTS.indexOf(field))
                    .sum();
        }
    }
}
