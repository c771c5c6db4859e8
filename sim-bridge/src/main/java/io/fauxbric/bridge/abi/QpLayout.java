package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Field;
import io.fauxbric.bridge.abi.Struct.U16;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U8;
import io.fauxbric.verbs.QpAttribute;

/**
 * Where the structures of {@code rdma/ib_user_verbs.h} keep a queue pair's attributes. Each has the same four runs of
 * fields, and gives the offset at which each run starts.
 *
 * @param states from {@code qp_state} to {@code path_mig_state}, each of {@code stateBytes}
 * @param words from {@code qkey} to {@code qp_access_flags}
 * @param pkeys {@code pkey_index} and {@code alt_pkey_index}
 * @param octets from {@code max_rd_atomic} to {@code alt_timeout}, after {@code sq_draining} or its like
 */
public record QpLayout(int states, int stateBytes, int words, int pkeys, int octets) {
    public Field field(QpAttribute attribute) {
        return switch (attribute) {
            case STATE -> state(0);
            case CURRENT_STATE -> state(1);
            case PATH_MTU -> state(2);
            case PATH_MIGRATION_STATE -> state(3);
            case QKEY -> new U32(words);
            case RQ_PSN -> new U32(words + 4);
            case SQ_PSN -> new U32(words + 8);
            case DEST_QP -> new U32(words + 12);
            case ACCESS_FLAGS -> new U32(words + 16);
            case PKEY_INDEX -> new U16(pkeys);
            case ALT_PKEY_INDEX -> new U16(pkeys + 2);
            case SQD_NOTIFY -> new U8(octets - 1);
            case MAX_RD_ATOMIC -> new U8(octets);
            case MAX_DEST_RD_ATOMIC -> new U8(octets + 1);
            case MIN_RNR_TIMER -> new U8(octets + 2);
            case PORT -> new U8(octets + 3);
            case TIMEOUT -> new U8(octets + 4);
            case RETRY_COUNT -> new U8(octets + 5);
            case RNR_RETRY -> new U8(octets + 6);
            case ALT_PORT -> new U8(octets + 7);
            case ALT_TIMEOUT -> new U8(octets + 8);
        };
    }

    private Field state(int place) {
        return stateBytes == 1 ? new U8(states + place) : new U32(states + place * stateBytes);
    }
}
