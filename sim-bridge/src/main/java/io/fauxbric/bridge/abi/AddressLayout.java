package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U16;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U8;

/** The two forms of an address in {@code rdma/ib_user_verbs.h}, which differ only in where three fields stand. */
public record AddressLayout(
        U16 dlid,
        U8 sgidIndex,
        U8 hopLimit,
        U8 trafficClass,
        U8 sl,
        U8 srcPathBits,
        U8 staticRate,
        U8 isGlobal,
        U8 portNum) {
    public static final Part DGID = new Part(0, 16);
    public static final U32 FLOW_LABEL = new U32(16);
    public static final int BYTES = 32;

    /** {@code ib_uverbs_ah_attr}. */
    public static final AddressLayout AH_ATTR = at(/* dlid= */ 24, /* sgidIndex= */ 20, /* sl= */ 26);

    /** {@code ib_uverbs_qp_dest}. */
    public static final AddressLayout QP_DEST = at(/* dlid= */ 20, /* sgidIndex= */ 24, /* sl= */ 27);

    /** The other fields follow the GID's index or the service level, a byte each. */
    private static AddressLayout at(int dlid, int sgidIndex, int sl) {
        Struct route = new Struct().skip(sgidIndex);
        Struct link = new Struct().skip(sl);
        return new AddressLayout(
                new U16(dlid),
                route.u8(),
                route.u8(),
                route.u8(),
                link.u8(),
                link.u8(),
                link.u8(),
                link.u8(),
                link.u8());
    }
}
