package io.fauxbric.verbs.device;

import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpType;

/** The kinds of work for which an adapter may or may not page memory in: {@code enum ibv_odp_transport_cap_bits}. */
enum OdpWork {
    SEND(1),
    RECEIVE(2),
    WRITE(4),
    READ(8),
    ATOMIC(16),
    SRQ_RECEIVE(32);

    private final int bit;

    OdpWork(int bit) {
        this.bit = bit;
    }

    static OdpWork remote(Access access) {
        return access == Access.REMOTE_WRITE ? WRITE : access == Access.REMOTE_READ ? READ : ATOMIC;
    }

    static OdpWork local(Opcode opcode) {
        return switch (opcode.kind()) {
            case RDMA_WRITE -> WRITE;
            case RDMA_READ -> READ;
            case COMPARE_SWAP, FETCH_ADD -> ATOMIC;
            default -> SEND;
        };
    }

    boolean isSupported(SimQp qp) {
        return qp.type != QpType.UC
                && (qp.hca.get(qp.type == QpType.RC ? Attributes.RC_ODP_CAPS : Attributes.UD_ODP_CAPS) & bit) != 0;
    }
}
