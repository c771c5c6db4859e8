package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.abi.Uverbs.CreateSrq;
import io.fauxbric.bridge.abi.Uverbs.CreateSrqResp;
import io.fauxbric.bridge.abi.Uverbs.ModifySrq;
import io.fauxbric.bridge.abi.Uverbs.QuerySrqResp;
import io.fauxbric.bridge.abi.UverbsIoctl;
import io.fauxbric.bridge.rxe.ReceiveRing;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.device.SimPd;
import io.fauxbric.verbs.device.SimSrq;
import java.lang.foreign.MemorySegment;

/** Shared receive queues. */
final class SrqCommands {
    // enum uverbs_attrs_create_srq_cmd_attr_ids
    private static final int HANDLE = 0;
    private static final int PD_HANDLE = 1;
    private static final int USER_HANDLE = 4;
    private static final int MAX_WR = 5;
    private static final int MAX_SGE = 6;
    private static final int TYPE = 9;
    private static final int RESP_MAX_WR = 11;
    private static final int RESP_MAX_SGE = 12;

    private SrqCommands() {}

    static void create(Command command) {
        MemorySegment in = command.in();
        Handle handle = create(
                command.session(),
                command.driverOut(),
                command.get(CreateSrq.PD_HANDLE, SimPd.class),
                CreateSrq.USER_HANDLE.get(in),
                CreateSrq.MAX_WR.get(in),
                CreateSrq.MAX_SGE.get(in));
        SimSrq srq = (SimSrq) handle.resource;
        MemorySegment response = Struct.zeroed(CreateSrqResp.BYTES);
        CreateSrqResp.SRQ_HANDLE.set(response, handle.number);
        CreateSrqResp.MAX_WR.set(response, srq.capacity());
        CreateSrqResp.MAX_SGE.set(response, srq.maxSge());
        command.out().write(response);
    }

    static void create(Ioctl ioctl) {
        if (ioctl.number(TYPE) != 0) {
            throw Errno.EOPNOTSUPP.because("there are no XRC or tag-matching queues");
        }
        ioctl.create(HANDLE, () -> {
            Handle handle = create(
                    ioctl.session(),
                    ioctl.out(UverbsIoctl.UHW_OUT),
                    ioctl.get(PD_HANDLE, SimPd.class),
                    ioctl.value(USER_HANDLE),
                    ioctl.number(MAX_WR),
                    ioctl.number(MAX_SGE));
            SimSrq srq = (SimSrq) handle.resource;
            ioctl.out(RESP_MAX_WR).writeInt(srq.capacity());
            ioctl.out(RESP_MAX_SGE).writeInt(srq.maxSge());
            return handle.number;
        });
    }

    private static Handle create(
            Session session, Output driverOut, SimPd pd, long userHandle, int maxRequests, int maxSge) {
        driverOut.require(Rxe.MmInfo.BYTES);
        SimSrq srq = pd.createSrq(maxRequests, maxSge);
        Handle handle = session.handles.add(srq, userHandle);
        driverOut.write(((ReceiveRing) srq.store()).mmInfo());
        return handle;
    }

    static void modify(Command command) {
        SimSrq srq = command.get(ModifySrq.SRQ_HANDLE, SimSrq.class);
        int mask = ModifySrq.ATTR_MASK.get(command.in());
        if ((mask & Uverbs.SRQ_MAX_WR) != 0) {
            throw Errno.EINVAL.because("a shared receive queue cannot be resized");
        }
        if ((mask & Uverbs.SRQ_LIMIT) != 0) {
            srq.arm(ModifySrq.SRQ_LIMIT.get(command.in()));
        }
    }

    static void query(Command command) {
        SimSrq srq = command.get(Uverbs.ResponseAndHandle.HANDLE, SimSrq.class);
        MemorySegment response = Struct.zeroed(QuerySrqResp.BYTES);
        QuerySrqResp.MAX_WR.set(response, srq.capacity());
        QuerySrqResp.MAX_SGE.set(response, srq.maxSge());
        QuerySrqResp.SRQ_LIMIT.set(response, srq.limit());
        command.out().write(response);
    }
}
