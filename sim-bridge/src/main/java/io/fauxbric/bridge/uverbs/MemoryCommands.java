package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.abi.Uverbs.AllocMw;
import io.fauxbric.bridge.abi.Uverbs.RegMr;
import io.fauxbric.bridge.abi.Uverbs.RegMrResp;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.rxe.Sges;
import io.fauxbric.bridge.server.ClientMemory;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.device.SimMr;
import io.fauxbric.verbs.device.SimMw;
import io.fauxbric.verbs.device.SimPd;
import java.lang.foreign.MemorySegment;

/** Protection domains, regions and windows. */
final class MemoryCommands {
    private static final int PREFETCH_WRITE = 1;
    private static final int LAST_ADVICE = 2;
    private static final int ADVISE_FLUSH = 1;

    private MemoryCommands() {}

    static void allocatePd(Command command) {
        Session session = command.session();
        command.out().writeInt(session.handles.add(session.context.allocateDomain(), 0).number);
    }

    static void register(Command command) {
        Session session = command.session();
        long start = RegMr.START.get(command.in());
        long length = RegMr.LENGTH.get(command.in());
        int access = RegMr.ACCESS_FLAGS.get(command.in());
        SimMr region = command.get(RegMr.PD_HANDLE, SimPd.class)
                .register(
                        new ClientMemory(command.call().process().memory(), SimMr.isPinned(access)),
                        start,
                        length,
                        RegMr.HCA_VA.get(command.in()),
                        access);
        long intoPage = start & (Linux.PAGE_BYTES - 1);
        if (SimMr.isPinned(access)
                && !command.call().populate(start - intoPage, length + intoPage, SimMr.needsWritablePages(access))) {
            region.close();
            throw Errno.EFAULT.because("the range is not mapped with that access");
        }
        MemorySegment response = Struct.zeroed(RegMrResp.BYTES);
        RegMrResp.MR_HANDLE.set(response, session.handles.add(region, 0).number);
        RegMrResp.LKEY.set(response, region.localKey());
        RegMrResp.RKEY.set(response, region.remoteKey());
        command.out().write(response);
    }

    static void allocateWindow(Command command) {
        int type = AllocMw.MW_TYPE.get(command.in());
        if (type != 1 && type != 2) {
            throw Errno.EINVAL.because("a window is of type 1 or 2");
        }
        SimMw window = command.get(AllocMw.PD_HANDLE, SimPd.class)
                .allocateWindow(type == 1 ? MemoryWindow.Type.ONE : MemoryWindow.Type.TWO);
        MemorySegment response = Struct.zeroed(Uverbs.AllocMwResp.BYTES);
        Uverbs.AllocMwResp.MW_HANDLE.set(response, command.session().handles.add(window, 0).number);
        Uverbs.AllocMwResp.RKEY.set(response, window.initialKey());
        command.out().write(response);
    }

    static void advise(Ioctl ioctl) {
        advise(ioctl.get(0, SimPd.class), ioctl.number(1), ioctl.number(2), ioctl.bytes(3));
    }

    /** Pages come in whenever they are touched, so advice is only checked. */
    static void advise(SimPd pd, int advice, int flags, MemorySegment list) {
        if (advice < 0 || advice > LAST_ADVICE) {
            throw Errno.EOPNOTSUPP.because("no such advice");
        }
        if ((flags & ~ADVISE_FLUSH) != 0 || list.byteSize() == 0 || list.byteSize() % Uverbs.Sge.BYTES != 0) {
            throw Errno.EINVAL.because("unknown flags, or no list of ranges");
        }
        pd.checkPrefetch(Sges.read(list), advice == PREFETCH_WRITE);
    }
}
