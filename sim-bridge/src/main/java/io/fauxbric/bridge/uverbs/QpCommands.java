package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.abi.Uverbs.AttachMcast;
import io.fauxbric.bridge.abi.Uverbs.CreateQp;
import io.fauxbric.bridge.abi.Uverbs.CreateQpResp;
import io.fauxbric.bridge.abi.Uverbs.QpCap;
import io.fauxbric.bridge.abi.UverbsIoctl;
import io.fauxbric.bridge.rxe.ReceiveRing;
import io.fauxbric.bridge.rxe.SendRing;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpCapacity;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.device.SimCq;
import io.fauxbric.verbs.device.SimPd;
import io.fauxbric.verbs.device.SimQp;
import io.fauxbric.verbs.device.SimSrq;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Optional;

/** Making queue pairs, ringing their doorbells, and attaching them to multicast groups. */
final class QpCommands {
    // enum uverbs_attrs_create_qp_cmd_attr_ids
    private static final int HANDLE = 0;
    private static final int PD_HANDLE = 2;
    private static final int SRQ_HANDLE = 3;
    private static final int SEND_CQ_HANDLE = 4;
    private static final int RECV_CQ_HANDLE = 5;
    private static final int IND_TABLE_HANDLE = 6;
    private static final int USER_HANDLE = 7;
    private static final int CAP = 8;
    private static final int TYPE = 9;
    private static final int FLAGS = 10;
    private static final int SOURCE_QPN = 11;
    private static final int RESP_CAP = 13;
    private static final int RESP_QP_NUM = 14;

    private QpCommands() {}

    static void create(Command command, boolean extended) {
        MemorySegment in = command.in().asSlice(extended ? 0 : Uverbs.Response.BYTES);
        QpType type = type(CreateQp.QP_TYPE.get(in));
        refuseExtras(extended && in.get(ValueLayout.JAVA_LONG_UNALIGNED, CreateQp.BYTES) != 0);
        Handles handles = command.session().handles;
        QpConfig config = new QpConfig(
                type,
                handles.get(CreateQp.SEND_CQ_HANDLE.get(in), SimCq.class),
                handles.get(CreateQp.RECV_CQ_HANDLE.get(in), SimCq.class),
                CreateQp.IS_SRQ.get(in) == 0
                        ? Optional.empty()
                        : Optional.of(handles.get(CreateQp.SRQ_HANDLE.get(in), SimSrq.class)),
                readCapacity(CreateQp.CAP.of(in)),
                CreateQp.SQ_SIG_ALL.get(in) != 0);
        Handle handle = create(
                command.session(),
                command.driverOut(),
                handles.get(CreateQp.PD_HANDLE.get(in), SimPd.class),
                CreateQp.USER_HANDLE.get(in),
                config);
        SimQp qp = (SimQp) handle.resource;
        MemorySegment response = Struct.zeroed(CreateQpResp.BYTES);
        CreateQpResp.QP_HANDLE.set(response, handle.number);
        CreateQpResp.QPN.set(response, qp.number());
        CreateQpResp.CAP.of(response).copyFrom(describe(qp.capacity()));
        command.respondExtensibly(response);
    }

    static void create(Ioctl ioctl) {
        QpType type = type(ioctl.number(TYPE));
        int flags = ioctl.number(FLAGS, 0);
        refuseExtras((flags & ~UverbsIoctl.QP_CREATE_SQ_SIG_ALL) != 0
                || ioctl.has(IND_TABLE_HANDLE)
                || ioctl.has(SOURCE_QPN));
        QpConfig config = new QpConfig(
                type,
                ioctl.get(SEND_CQ_HANDLE, SimCq.class),
                ioctl.get(RECV_CQ_HANDLE, SimCq.class),
                ioctl.has(SRQ_HANDLE) ? Optional.of(ioctl.get(SRQ_HANDLE, SimSrq.class)) : Optional.empty(),
                readCapacity(ioctl.bytes(CAP)),
                flags != 0);
        ioctl.create(HANDLE, () -> {
            Handle handle = create(
                    ioctl.session(),
                    ioctl.out(UverbsIoctl.UHW_OUT),
                    ioctl.get(PD_HANDLE, SimPd.class),
                    ioctl.value(USER_HANDLE),
                    config);
            SimQp qp = (SimQp) handle.resource;
            ioctl.out(RESP_CAP).write(describe(qp.capacity()));
            ioctl.out(RESP_QP_NUM).writeInt(qp.number());
            return handle.number;
        });
    }

    private static Handle create(Session session, Output driverOut, SimPd pd, long userHandle, QpConfig config) {
        driverOut.require(2 * Rxe.MmInfo.BYTES);
        SimQp qp = pd.createQp(config);
        SendRing sends;
        try {
            sends = new SendRing(session.rings, qp, number -> Addresses.find(session.handles, number));
        } catch (ErrnoException e) {
            qp.close();
            throw e;
        }
        Handle handle = session.handles.add(qp, userHandle);
        handle.sends = sends;
        sends.permitAs(handle.number);
        Optional<ReceiveRing> receives = qp.receiveStore().map(ReceiveRing.class::cast);
        receives.ifPresent(ring -> ring.onWatch(wanted -> session.watches.watch(qp.number(), wanted)));
        driverOut.write(
                receives.map(ReceiveRing::mmInfo).orElseGet(() -> Struct.zeroed(Rxe.MmInfo.BYTES)), sends.mmInfo());
        return handle;
    }

    private static QpType type(int code) {
        return Arrays.stream(QpType.values())
                .filter(type -> type.code() == code)
                .findFirst()
                .orElseThrow(() -> Errno.EOPNOTSUPP.because("there are only RC, UC and UD queue pairs"));
    }

    private static void refuseExtras(boolean asked) {
        if (asked) {
            throw Errno.EOPNOTSUPP.because("queue pairs have no creation flags, source number or indirection table");
        }
    }

    /** The provider accepts builders that only Soft-RoCE has, so it is the device that must refuse them. Bit N is opcode N. */
    static void checkSendOps(Session session, int typeCode, long operations) {
        QpType type = type(typeCode);
        long offered = Arrays.stream(Opcode.values())
                .filter(opcode -> session.context.hca().offers(type, opcode))
                .mapToLong(opcode -> 1L << opcode.code())
                .sum();
        if ((operations & ~offered) != 0) {
            throw Errno.EOPNOTSUPP.because("the adapter lacks some of those operations");
        }
    }

    private static QpCapacity readCapacity(MemorySegment cap) {
        if (cap.byteSize() < QpCap.BYTES) {
            throw Errno.EINVAL.because("the sizes are missing");
        }
        return new QpCapacity(
                QpCap.MAX_SEND_WR.get(cap),
                QpCap.MAX_RECV_WR.get(cap),
                QpCap.MAX_SEND_SGE.get(cap),
                QpCap.MAX_RECV_SGE.get(cap),
                QpCap.MAX_INLINE_DATA.get(cap));
    }

    static MemorySegment describe(QpCapacity capacity) {
        MemorySegment cap = Struct.zeroed(QpCap.BYTES);
        QpCap.MAX_SEND_WR.set(cap, capacity.sendRequests());
        QpCap.MAX_RECV_WR.set(cap, capacity.receiveRequests());
        QpCap.MAX_SEND_SGE.set(cap, capacity.sendSge());
        QpCap.MAX_RECV_SGE.set(cap, capacity.receiveSge());
        QpCap.MAX_INLINE_DATA.set(cap, capacity.inlineBytes());
        return cap;
    }

    /** The doorbell of a provider whose operations the shim has not wrapped. */
    static void postSend(Command command) {
        if (Uverbs.PostSend.WR_COUNT.get(command.in()) != 0) {
            throw Errno.EOPNOTSUPP.because("sends go in the ring");
        }
        SendRing.Refusal refusal = command.session()
                .sendRing(Uverbs.PostSend.QP_HANDLE.get(command.in()))
                .ring(false);
        if (refusal != null) {
            throw refusal.errno().because("a send was refused");
        }
    }

    static void attach(Command command) {
        command.get(AttachMcast.QP_HANDLE, SimQp.class)
                .attach(Gid.of(AttachMcast.GID.get(command.in())), AttachMcast.MLID.get(command.in()));
    }

    static void detach(Command command) {
        command.get(AttachMcast.QP_HANDLE, SimQp.class)
                .detach(Gid.of(AttachMcast.GID.get(command.in())), AttachMcast.MLID.get(command.in()));
    }
}
