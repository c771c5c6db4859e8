package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.UverbsIoctl;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.device.Resource;
import io.fauxbric.verbs.device.SimAh;
import io.fauxbric.verbs.device.SimMr;
import io.fauxbric.verbs.device.SimMw;
import io.fauxbric.verbs.device.SimPd;
import io.fauxbric.verbs.device.SimQp;
import io.fauxbric.verbs.device.SimSrq;
import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.function.Consumer;

/**
 * Every ioctl method that the device has, by the object and method ids of {@code rdma/ib_user_ioctl_cmds.h}, with its
 * number of attributes. Any other gets {@code EPROTONOSUPPORT}, which libibverbs reports as "not supported".
 */
@SuppressWarnings("ImmutableEnumChecker") // The handlers are stateless method references.
enum IoctlMethod {
    INVOKE_WRITE(0, 0, 3, IoctlMethod::invokeWrite),
    QUERY_PORT(0, 2, 2, DeviceCommands::queryPort),
    GET_CONTEXT(0, 3, 2, DeviceCommands::getContext),
    QUERY_GID_TABLE(0, 5, 4, GidCommands::queryTable),
    QUERY_GID_ENTRY(0, 6, 4, GidCommands::queryEntry),
    PD_DESTROY(1, 0, 1, ioctl -> destroy(ioctl, SimPd.class)),
    CQ_CREATE(3, 0, 8, CqCommands::create),
    CQ_DESTROY(3, 1, 2, CqCommands::destroy),
    QP_CREATE(4, 0, 15, QpCommands::create),
    QP_DESTROY(4, 1, 2, ioctl -> destroy(ioctl, SimQp.class)),
    SRQ_CREATE(5, 0, 14, SrqCommands::create),
    SRQ_DESTROY(5, 1, 2, ioctl -> destroy(ioctl, SimSrq.class)),
    AH_DESTROY(6, 0, 1, ioctl -> destroy(ioctl, SimAh.class)),
    MR_DESTROY(7, 1, 1, ioctl -> destroy(ioctl, SimMr.class)),
    ADVISE_MR(7, 2, 4, MemoryCommands::advise),
    MW_DESTROY(8, 0, 1, ioctl -> destroy(ioctl, SimMw.class)),
    ASYNC_EVENT_ALLOC(16, 0, 1, ioctl -> ioctl.create(0, () -> ioctl.session().openAsyncEvents(ioctl.call)));

    private static final List<IoctlMethod> ALL = List.of(values());

    final int attributes;

    private final int object;
    private final int method;
    private final Consumer<Ioctl> handler;

    IoctlMethod(int object, int method, int attributes, Consumer<Ioctl> handler) {
        this.object = object;
        this.method = method;
        this.attributes = attributes;
        this.handler = handler;
    }

    static IoctlMethod of(int object, int method) {
        for (IoctlMethod each : ALL) {
            if (each.object == object && each.method == method) {
                return each;
            }
        }
        throw Errno.EPROTONOSUPPORT.because("no method " + method + " of object " + object);
    }

    void run(Ioctl ioctl) {
        handler.accept(ioctl);
    }

    private static void invokeWrite(Ioctl ioctl) {
        int coreIn = 0;
        int coreOut = 1;
        int writeCommand = 2;
        WriteCommand command = WriteCommand.of(ioctl.number(writeCommand));
        MemorySegment in = ioctl.bytes(coreIn);
        Output out = ioctl.out(coreOut);
        command.checkSizes(in.byteSize(), out.bytes());
        command.run(new Command(ioctl.call, ioctl.file, in, out, ioctl.out(UverbsIoctl.UHW_OUT)));
    }

    /** The first attribute is the handle. Kinds that have events answer in the second with how many were reported. */
    private static void destroy(Ioctl ioctl, Class<? extends Resource> kind) {
        ioctl.out(1).writeInt(ioctl.session().destroy(ioctl.number(0), kind).asyncEventsReported);
    }
}
