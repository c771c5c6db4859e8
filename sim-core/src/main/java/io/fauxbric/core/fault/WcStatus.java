package io.fauxbric.core.fault;

import io.fauxbric.core.base.Names;

/** The failures of {@code enum ibv_wc_status} that a request can be made to end with, less the {@code IBV_WC_}. */
public enum WcStatus {
    LOC_LEN_ERR(1),
    LOC_QP_OP_ERR(2),
    LOC_PROT_ERR(4),
    WR_FLUSH_ERR(5),
    MW_BIND_ERR(6),
    BAD_RESP_ERR(7),
    LOC_ACCESS_ERR(8),
    REM_INV_REQ_ERR(9),
    REM_ACCESS_ERR(10),
    REM_OP_ERR(11),
    RETRY_EXC_ERR(12),
    RNR_RETRY_EXC_ERR(13),
    REM_ABORT_ERR(16),
    FATAL_ERR(19),
    RESP_TIMEOUT_ERR(20),
    GENERAL_ERR(21);

    private final int code;

    WcStatus(int code) {
        this.code = code;
    }

    public static WcStatus parse(String name) {
        return Names.constant(WcStatus.class, "status", name.replaceFirst("(?i)^ibv_wc_", ""));
    }

    public int code() {
        return code;
    }
}
