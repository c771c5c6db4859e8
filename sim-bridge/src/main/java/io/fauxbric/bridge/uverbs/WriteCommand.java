package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.abi.Uverbs.AllocMw;
import io.fauxbric.bridge.abi.Uverbs.AllocMwResp;
import io.fauxbric.bridge.abi.Uverbs.AttachMcast;
import io.fauxbric.bridge.abi.Uverbs.CreateAh;
import io.fauxbric.bridge.abi.Uverbs.CreateCq;
import io.fauxbric.bridge.abi.Uverbs.CreateCqResp;
import io.fauxbric.bridge.abi.Uverbs.CreateQp;
import io.fauxbric.bridge.abi.Uverbs.CreateQpResp;
import io.fauxbric.bridge.abi.Uverbs.CreateSrq;
import io.fauxbric.bridge.abi.Uverbs.CreateSrqResp;
import io.fauxbric.bridge.abi.Uverbs.DestroyCqResp;
import io.fauxbric.bridge.abi.Uverbs.ExTail;
import io.fauxbric.bridge.abi.Uverbs.GetContextResp;
import io.fauxbric.bridge.abi.Uverbs.ModifyQp;
import io.fauxbric.bridge.abi.Uverbs.ModifySrq;
import io.fauxbric.bridge.abi.Uverbs.PostSend;
import io.fauxbric.bridge.abi.Uverbs.QueryDeviceResp;
import io.fauxbric.bridge.abi.Uverbs.QueryPort;
import io.fauxbric.bridge.abi.Uverbs.QueryPortResp;
import io.fauxbric.bridge.abi.Uverbs.QueryQpResp;
import io.fauxbric.bridge.abi.Uverbs.QuerySrqResp;
import io.fauxbric.bridge.abi.Uverbs.RegMr;
import io.fauxbric.bridge.abi.Uverbs.RegMrResp;
import io.fauxbric.bridge.abi.Uverbs.ReqNotifyCq;
import io.fauxbric.bridge.abi.Uverbs.Response;
import io.fauxbric.bridge.abi.Uverbs.ResponseAndHandle;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.device.Resource;
import io.fauxbric.verbs.device.SimAh;
import io.fauxbric.verbs.device.SimMr;
import io.fauxbric.verbs.device.SimMw;
import io.fauxbric.verbs.device.SimPd;
import io.fauxbric.verbs.device.SimQp;
import io.fauxbric.verbs.device.SimSrq;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Every command of the {@code write} ABI that the device has, with the least sizes of its request and response. */
@SuppressWarnings("ImmutableEnumChecker") // The handlers are stateless method references.
enum WriteCommand {
    GET_CONTEXT(0, Response.BYTES, GetContextResp.BYTES, DeviceCommands::getContext),
    QUERY_DEVICE(1, Response.BYTES, QueryDeviceResp.BYTES, DeviceCommands::queryDevice),
    QUERY_PORT(2, QueryPort.BYTES, QueryPortResp.BYTES, DeviceCommands::queryPort),
    ALLOC_PD(3, Response.BYTES, Integer.BYTES, MemoryCommands::allocatePd),
    DEALLOC_PD(4, Integer.BYTES, 0, command -> destroy(command, SimPd.class)),
    CREATE_AH(5, CreateAh.BYTES, Integer.BYTES, Addresses::createAh),
    DESTROY_AH(8, Integer.BYTES, 0, command -> destroy(command, SimAh.class)),
    REG_MR(9, RegMr.BYTES, RegMrResp.BYTES, MemoryCommands::register),
    DEREG_MR(13, Integer.BYTES, 0, command -> destroy(command, SimMr.class)),
    ALLOC_MW(14, AllocMw.BYTES, AllocMwResp.BYTES, MemoryCommands::allocateWindow),
    DEALLOC_MW(16, Integer.BYTES, 0, command -> destroy(command, SimMw.class)),
    CREATE_COMP_CHANNEL(17, Response.BYTES, Integer.BYTES, CqCommands::createChannel),
    CREATE_CQ(18, Response.BYTES + CreateCq.BYTES, CreateCqResp.BYTES, command -> CqCommands.create(command, false)),
    RESIZE_CQ(19, ResponseAndHandle.BYTES, Long.BYTES, CqCommands::resize),
    DESTROY_CQ(20, ResponseAndHandle.BYTES, DestroyCqResp.BYTES, CqCommands::destroy),
    REQ_NOTIFY_CQ(23, ReqNotifyCq.BYTES, 0, CqCommands::arm),
    CREATE_QP(24, Response.BYTES + CreateQp.BYTES, CreateQpResp.BYTES, command -> QpCommands.create(command, false)),
    QUERY_QP(25, ResponseAndHandle.BYTES, QueryQpResp.BYTES, QpAttributeCommands::query),
    MODIFY_QP(26, ModifyQp.BYTES, 0, QpAttributeCommands::modify),
    DESTROY_QP(27, ResponseAndHandle.BYTES, Integer.BYTES, command -> destroyAndCount(command, SimQp.class)),
    POST_SEND(28, PostSend.BYTES, Integer.BYTES, QpCommands::postSend),
    ATTACH_MCAST(30, AttachMcast.BYTES, 0, QpCommands::attach),
    DETACH_MCAST(31, AttachMcast.BYTES, 0, QpCommands::detach),
    CREATE_SRQ(32, CreateSrq.BYTES, CreateSrqResp.BYTES, SrqCommands::create),
    MODIFY_SRQ(33, ModifySrq.BYTES, 0, SrqCommands::modify),
    QUERY_SRQ(34, ResponseAndHandle.BYTES, QuerySrqResp.BYTES, SrqCommands::query),
    DESTROY_SRQ(35, ResponseAndHandle.BYTES, Integer.BYTES, command -> destroyAndCount(command, SimSrq.class)),
    EX_QUERY_DEVICE(
            Uverbs.CMD_EXTENDED | 1,
            Long.BYTES,
            QueryDeviceResp.BYTES + ExTail.BYTES,
            DeviceCommands::queryDeviceExtended),
    EX_CREATE_CQ(
            Uverbs.CMD_EXTENDED | 18,
            CreateCq.BYTES + Long.BYTES,
            CreateCqResp.BYTES + ExTail.BYTES,
            command -> CqCommands.create(command, true)),
    EX_CREATE_QP(
            Uverbs.CMD_EXTENDED | 24,
            CreateQp.BYTES + Long.BYTES,
            CreateQpResp.BYTES + ExTail.BYTES,
            command -> QpCommands.create(command, true)),
    EX_MODIFY_QP(Uverbs.CMD_EXTENDED | 26, ModifyQp.BYTES, 0, QpAttributeCommands::modify);

    private static final Map<Integer, WriteCommand> BY_CODE =
            Arrays.stream(values()).collect(Collectors.toMap(command -> command.code, command -> command));

    final int responseBytes;

    private final int code;
    private final int requestBytes;
    private final Consumer<Command> handler;

    WriteCommand(int code, int requestBytes, int responseBytes, Consumer<Command> handler) {
        this.code = code;
        this.requestBytes = requestBytes;
        this.responseBytes = responseBytes;
        this.handler = handler;
    }

    static WriteCommand of(int code) {
        WriteCommand command = BY_CODE.get(code);
        if (command == null) {
            throw ((code & ~(Uverbs.CMD_EXTENDED | Uverbs.CMD_MASK)) != 0 ? Errno.EINVAL : Errno.EOPNOTSUPP)
                    .because("no command " + code);
        }
        return command;
    }

    void checkSizes(long request, long response) {
        if (request < requestBytes || response < responseBytes) {
            throw Errno.ENOSPC.because(this + " has a longer request or response");
        }
    }

    void run(Command command) {
        handler.accept(command);
    }

    private static void destroy(Command command, Class<? extends Resource> kind) {
        command.session().destroy(command.in().get(ValueLayout.JAVA_INT_UNALIGNED, 0), kind);
    }

    private static void destroyAndCount(Command command, Class<? extends Resource> kind) {
        command.out()
                .writeInt(command.session()
                        .destroy(ResponseAndHandle.HANDLE.get(command.in()), kind)
                        .asyncEventsReported);
    }
}
