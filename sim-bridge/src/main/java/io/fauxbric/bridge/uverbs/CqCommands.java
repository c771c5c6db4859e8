package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.abi.Uverbs.CreateCq;
import io.fauxbric.bridge.abi.Uverbs.CreateCqResp;
import io.fauxbric.bridge.abi.Uverbs.ResponseAndHandle;
import io.fauxbric.bridge.abi.UverbsIoctl;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.rxe.CompletionRing;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.ClientProcess;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.device.SimCq;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/** Completion queues and their channels. */
final class CqCommands {
    // enum uverbs_attrs_create_cq_cmd_attr_ids
    private static final int HANDLE = 0;
    private static final int CQE = 1;
    private static final int USER_HANDLE = 2;
    private static final int COMP_CHANNEL = 3;
    private static final int COMP_VECTOR = 4;
    private static final int FLAGS = 5;
    private static final int RESP_CQE = 6;

    private record Request(long userHandle, int entries, int vector, int channelFd, int flags) {}

    private CqCommands() {}

    static void createChannel(Command command) {
        command.session();
        command.out().writeInt(command.call().install(Linux.O_CLOEXEC, readiness -> new EventFile(readiness, true)));
    }

    static void create(Command command, boolean extended) {
        MemorySegment in = command.in().asSlice(extended ? 0 : Uverbs.Response.BYTES);
        int flags = extended ? in.get(ValueLayout.JAVA_INT_UNALIGNED, CreateCq.BYTES) : 0;
        Handle handle = create(
                command.call(),
                command.session(),
                command.driverOut(),
                new Request(
                        CreateCq.USER_HANDLE.get(in),
                        CreateCq.CQE.get(in),
                        CreateCq.COMP_VECTOR.get(in),
                        CreateCq.COMP_CHANNEL.get(in),
                        flags));
        MemorySegment response = Struct.zeroed(CreateCqResp.BYTES);
        CreateCqResp.CQ_HANDLE.set(response, handle.number);
        CreateCqResp.CQE.set(response, ((SimCq) handle.resource).capacity());
        command.respondExtensibly(response);
    }

    static void create(Ioctl ioctl) {
        Request request = new Request(
                ioctl.value(USER_HANDLE),
                ioctl.number(CQE),
                ioctl.number(COMP_VECTOR),
                ioctl.number(COMP_CHANNEL, -1),
                ioctl.number(FLAGS, 0));
        ioctl.create(HANDLE, () -> {
            Handle handle = create(ioctl.call, ioctl.session(), ioctl.out(UverbsIoctl.UHW_OUT), request);
            ioctl.out(RESP_CQE).writeInt(((SimCq) handle.resource).capacity());
            return handle.number;
        });
    }

    private static Handle create(Call call, Session session, Output driverOut, Request request) {
        driverOut.require(Rxe.MmInfo.BYTES);
        if (request.vector < 0 || request.vector >= DeviceCommands.completionVectors(session)) {
            throw Errno.EINVAL.because("no such completion vector");
        }
        if (request.flags != 0) {
            throw Errno.EOPNOTSUPP.because("completion queues have no time stamps, and cannot ignore an overrun");
        }
        EventFile channel = request.channelFd < 0 ? null : channel(session, call.process(), request.channelFd);
        SimCq cq = session.context.createCq(request.entries);
        Handle handle = session.handles.add(cq, request.userHandle);
        handle.channel = channel;
        MemorySegment event = MemorySegment.ofArray(new long[] {request.userHandle});
        cq.onNotify(channel == null ? () -> {} : () -> channel.add(handle, event));
        driverOut.write(((CompletionRing) cq.store()).mmInfo());
        return handle;
    }

    private static EventFile channel(Session session, ClientProcess process, int fd) {
        if (session.files.get(process, fd) instanceof EventFile file && file.isChannel()) {
            return file;
        }
        throw Errno.EBADF.because("descriptor " + fd + " is no completion channel");
    }

    static void resize(Command command) {
        Output driverOut = command.driverOut().require(Rxe.MmInfo.BYTES);
        SimCq cq = command.get(ResponseAndHandle.HANDLE, SimCq.class);
        cq.resize(ResponseAndHandle.ARGUMENT.get(command.in()));
        command.out().writeInt(cq.capacity());
        driverOut.write(((CompletionRing) cq.store()).mmInfo());
    }

    static void arm(Command command) {
        command.get(Uverbs.ReqNotifyCq.CQ_HANDLE, SimCq.class)
                .arm(Uverbs.ReqNotifyCq.SOLICITED_ONLY.get(command.in()) != 0);
    }

    static void destroy(Command command) {
        destroy(command.session(), ResponseAndHandle.HANDLE.get(command.in()), command.out());
    }

    static void destroy(Ioctl ioctl) {
        destroy(ioctl.session(), ioctl.number(HANDLE), ioctl.out(1));
    }

    private static void destroy(Session session, int number, Output out) {
        Handle handle = session.destroy(number, SimCq.class);
        MemorySegment response = Struct.zeroed(Uverbs.DestroyCqResp.BYTES);
        Uverbs.DestroyCqResp.COMP_EVENTS_REPORTED.set(response, handle.completionEventsReported);
        Uverbs.DestroyCqResp.ASYNC_EVENTS_REPORTED.set(response, handle.asyncEventsReported);
        out.write(response);
    }
}
