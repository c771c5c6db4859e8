package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.abi.Uverbs.ModifyQp;
import io.fauxbric.bridge.abi.Uverbs.QpValues;
import io.fauxbric.bridge.abi.Uverbs.QueryQpResp;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.device.SimQp;
import java.lang.foreign.MemorySegment;

/** Changing and reading a queue pair's attributes. */
final class QpAttributeCommands {
    private QpAttributeCommands() {}

    private static Struct.Field field(QpAttribute attribute) {
        return switch (attribute) {
            case STATE -> QpValues.QP_STATE;
            case CURRENT_STATE -> QpValues.CUR_QP_STATE;
            case SQD_NOTIFY -> QpValues.SQD_NOTIFY;
            case ACCESS_FLAGS -> QpValues.QP_ACCESS_FLAGS;
            case PKEY_INDEX -> QpValues.PKEY_INDEX;
            case PORT -> QpValues.PORT_NUM;
            case QKEY -> QpValues.QKEY;
            case PATH_MTU -> QpValues.PATH_MTU;
            case TIMEOUT -> QpValues.TIMEOUT;
            case RETRY_COUNT -> QpValues.RETRY_CNT;
            case RNR_RETRY -> QpValues.RNR_RETRY;
            case RQ_PSN -> QpValues.RQ_PSN;
            case MAX_RD_ATOMIC -> QpValues.MAX_RD_ATOMIC;
            case ALT_PKEY_INDEX -> QpValues.ALT_PKEY_INDEX;
            case ALT_PORT -> QpValues.ALT_PORT_NUM;
            case ALT_TIMEOUT -> QpValues.ALT_TIMEOUT;
            case MIN_RNR_TIMER -> QpValues.MIN_RNR_TIMER;
            case SQ_PSN -> QpValues.SQ_PSN;
            case MAX_DEST_RD_ATOMIC -> QpValues.MAX_DEST_RD_ATOMIC;
            case PATH_MIGRATION_STATE -> QpValues.PATH_MIG_STATE;
            case DEST_QP -> QpValues.DEST_QP_NUM;
        };
    }

    static void modify(Command command) {
        MemorySegment in = command.in();
        SimQp qp = command.get(ModifyQp.QP_HANDLE, SimQp.class);
        int mask = ModifyQp.ATTR_MASK.get(in);
        if ((mask & ~Uverbs.QP_ATTR_MASK) != 0) {
            throw Errno.EOPNOTSUPP.because("there is no rate limit, or other such attribute");
        }
        if ((mask & Uverbs.QP_ATTR_CAP) != 0) {
            throw Errno.EINVAL.because("a queue pair cannot be resized");
        }
        QpAttributes changes = QpAttributes.NONE;
        for (QpAttribute attribute : QpAttribute.values()) {
            if ((mask & attribute.bit()) != 0) {
                changes = changes.with(attribute, field(attribute).get(ModifyQp.VALUES.of(in)));
            }
        }
        if ((mask & QpAttribute.ADDRESS_BIT) != 0) {
            changes = changes.withAddress(Addresses.read(ModifyQp.DEST.of(in)));
        }
        if ((mask & QpAttribute.ALT_PATH_BIT) != 0) {
            changes = changes.withAlternate(Addresses.read(ModifyQp.ALT_DEST.of(in)));
        }
        qp.modify(changes);
    }

    static void query(Command command) {
        SimQp qp = command.get(Uverbs.ResponseAndHandle.HANDLE, SimQp.class);
        QpAttributes attributes = qp.query();
        MemorySegment response = Struct.zeroed(QueryQpResp.BYTES);
        MemorySegment values = QueryQpResp.VALUES.of(response);
        for (QpAttribute attribute : QpAttribute.values()) {
            field(attribute).set(values, attributes.get(attribute));
        }
        QpValues.SQD_NOTIFY.set(values, qp.isDraining() ? 1 : 0);
        QpValues.SQ_SIG_ALL.set(values, qp.config().signalAll() ? 1 : 0);
        Addresses.write(QueryQpResp.DEST.of(response), attributes.address());
        Addresses.write(QueryQpResp.ALT_DEST.of(response), attributes.alternate());
        QueryQpResp.CAP.of(response).copyFrom(QpCommands.describe(qp.capacity()));
        command.out().write(response);
    }
}
