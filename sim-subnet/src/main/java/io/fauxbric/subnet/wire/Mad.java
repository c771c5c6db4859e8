package io.fauxbric.subnet.wire;

import java.util.Arrays;

/** The headers of a MAD (IBA 13.4), of a subnet management packet (14.2.1) and of RMPP (13.6.2). */
public final class Mad {
    public static final int BYTES = 256;
    public static final int HEADER_BYTES = 24;
    public static final int RMPP_HEADER_BYTES = 36;

    /** With LRH, BTH, DETH and ICRC, as port counters count it. */
    public static final int PACKET_BYTES = 288;

    public static final int PERMISSIVE_LID = 0xffff;

    public static final Field BASE_VERSION = new Field(0, 8);
    public static final Field CLASS = new Field(8, 8);
    public static final Field CLASS_VERSION = new Field(16, 8);
    public static final Field METHOD = new Field(24, 8);
    public static final Field STATUS = new Field(33, 15);
    public static final Field TRANSACTION = new Field(64, 64);
    public static final Field TRANSACTION_HIGH = new Field(64, 32);
    public static final Field ATTRIBUTE = new Field(128, 16);
    public static final Field MODIFIER = new Field(160, 32);

    public static final Field M_KEY = new Field(192, 64);
    public static final Field SMP_DATA = new Field(512, 512);
    public static final Field RETURNING = new Field(32, 1);
    public static final Field HOP_POINTER = new Field(48, 8);
    public static final Field HOP_COUNT = new Field(56, 8);
    public static final Field DR_SLID = new Field(256, 16);
    public static final Field DR_DLID = new Field(272, 16);
    public static final int INITIAL_PATH = 128;
    public static final int RETURN_PATH = 192;
    public static final int MAX_HOPS = 63;

    public static final Field RMPP_VERSION = new Field(192, 8);
    public static final Field RMPP_TYPE = new Field(200, 8);
    public static final Field RMPP_LAST = new Field(213, 1);
    public static final Field RMPP_FIRST = new Field(214, 1);
    public static final Field RMPP_ACTIVE = new Field(215, 1);
    public static final Field RMPP_SEGMENT = new Field(224, 32);
    public static final Field RMPP_PAYLOAD = new Field(256, 32);
    public static final int RMPP_TYPE_DATA = 1;

    public static final Field OUI = new Field(296, 24);
    public static final Field PERFORMANCE_DATA = new Field(512, 1536);

    public static final int CLASS_SUBNET = 0x01;
    public static final int CLASS_ADMINISTRATION = 0x03;
    public static final int CLASS_PERFORMANCE = 0x04;
    public static final int CLASS_DIRECTED = 0x81;

    public static final int GET = 0x01;
    public static final int SET = 0x02;
    public static final int TRAP = 0x05;
    public static final int TRAP_REPRESS = 0x07;
    public static final int GET_TABLE = 0x12;
    public static final int DELETE = 0x15;
    public static final int RESPONSE = 0x80;

    public static final int BAD_VERSION = 0x04;
    public static final int BAD_METHOD = 0x08;
    public static final int BAD_ATTRIBUTE = 0x0c;
    public static final int BAD_VALUE = 0x1c;

    public static final int CLASS_PORT_INFO = 0x01;

    private static final int CLASS_DEVICE_MANAGEMENT = 0x06;
    private static final int CLASS_DEVICE_ADMINISTRATION = 0x10;
    private static final int CLASS_BOOT_INFORMATION = 0x12;

    private Mad() {}

    public static byte[] request(int managementClass, int classVersion, int method, int attribute) {
        byte[] mad = new byte[BYTES];
        BASE_VERSION.set(mad, 1);
        CLASS.set(mad, managementClass);
        CLASS_VERSION.set(mad, classVersion);
        METHOD.set(mad, method);
        ATTRIBUTE.set(mad, attribute);
        return mad;
    }

    /** A copy of a request, turned into its response. */
    public static byte[] response(byte[] request, int status) {
        byte[] mad = Arrays.copyOf(request, BYTES);
        int method = METHOD.get(mad);
        METHOD.set(mad, (method == SET ? GET : method) | RESPONSE);
        STATUS.set(mad, status);
        RETURNING.set(mad, CLASS.get(mad) == CLASS_DIRECTED);
        return mad;
    }

    public static boolean isResponse(byte[] mad) {
        int method = METHOD.get(mad);
        return method >= RESPONSE || method == TRAP_REPRESS;
    }

    public static boolean isGetOrSet(byte[] mad) {
        int method = METHOD.get(mad);
        return method == GET || method == SET;
    }

    public static boolean isSubnetClass(int managementClass) {
        return managementClass == CLASS_SUBNET || managementClass == CLASS_DIRECTED;
    }

    public static boolean hasOui(int managementClass) {
        return managementClass >= 0x30 && managementClass <= 0x4f;
    }

    public static boolean hasRmpp(int managementClass) {
        return dataOffset(managementClass) != HEADER_BYTES;
    }

    /** The bytes of header that each RMPP segment of a class repeats. */
    public static int dataOffset(int managementClass) {
        return switch (managementClass) {
            case CLASS_ADMINISTRATION -> 56;
            case CLASS_DEVICE_MANAGEMENT, CLASS_DEVICE_ADMINISTRATION, CLASS_BOOT_INFORMATION -> 64;
            default -> hasOui(managementClass) ? 40 : HEADER_BYTES;
        };
    }
}
