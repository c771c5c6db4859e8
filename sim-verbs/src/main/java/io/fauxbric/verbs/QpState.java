package io.fauxbric.verbs;

import io.fauxbric.core.base.Errno;
import java.util.Arrays;

/** {@code enum ibv_qp_state}. */
public enum QpState {
    RESET(0),
    INIT(1),
    RTR(2),
    RTS(3),
    SQD(4),
    SQE(5),
    ERROR(6);

    private final int code;

    QpState(int code) {
        this.code = code;
    }

    public int code() {
        return code;
    }

    public static QpState of(int code) {
        return Arrays.stream(values())
                .filter(state -> state.code == code)
                .findFirst()
                .orElseThrow(() -> Errno.EINVAL.because("no QP state " + code));
    }
}
