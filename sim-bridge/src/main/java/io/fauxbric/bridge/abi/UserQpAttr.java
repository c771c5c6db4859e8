package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U32;

/** {@code struct ib_uverbs_qp_attr} from {@code rdma/ib_user_verbs.h}, which only {@code rdma_cm} answers with. */
public final class UserQpAttr {
    public static final U32 QP_ATTR_MASK = new U32(0);
    public static final Part AH_ATTR = new Part(40, AddressLayout.BYTES);
    public static final QpLayout VALUES =
            new QpLayout(/* states= */ 4, /* stateBytes= */ 4, /* words= */ 20, /* pkeys= */ 124, /* octets= */ 130);
    public static final int BYTES = 144;

    private UserQpAttr() {}
}
