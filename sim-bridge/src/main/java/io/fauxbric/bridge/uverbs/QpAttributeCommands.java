package io.fauxbric.bridge.uverbs;

import static io.fauxbric.bridge.abi.AddressLayout.QP_DEST;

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
                changes =
                        changes.with(attribute, QpValues.LAYOUT.field(attribute).get(ModifyQp.VALUES.of(in)));
            }
        }
        if ((mask & QpAttribute.ADDRESS_BIT) != 0) {
            changes = changes.withAddress(Marshalling.read(QP_DEST, ModifyQp.DEST.of(in)));
        }
        if ((mask & QpAttribute.ALT_PATH_BIT) != 0) {
            changes = changes.withAlternate(Marshalling.read(QP_DEST, ModifyQp.ALT_DEST.of(in)));
        }
        qp.modify(changes);
        command.session().sendRing(ModifyQp.QP_HANDLE.get(in)).withdrawPermit();
    }

    static void query(Command command) {
        SimQp qp = command.get(Uverbs.ResponseAndHandle.HANDLE, SimQp.class);
        QpAttributes attributes = qp.query();
        MemorySegment response = Struct.zeroed(QueryQpResp.BYTES);
        MemorySegment values = QueryQpResp.VALUES.of(response);
        Marshalling.write(attributes, QpValues.LAYOUT, values);
        QpValues.SQ_DRAINING.set(values, qp.isDraining() ? 1 : 0);
        QpValues.SQ_SIG_ALL.set(values, qp.config().signalAll() ? 1 : 0);
        Marshalling.write(attributes.address(), QP_DEST, QueryQpResp.DEST.of(response));
        Marshalling.write(attributes.alternate(), QP_DEST, QueryQpResp.ALT_DEST.of(response));
        QueryQpResp.CAP.of(response).copyFrom(QpCommands.describe(qp.capacity()));
        command.out().write(response);
    }
}
