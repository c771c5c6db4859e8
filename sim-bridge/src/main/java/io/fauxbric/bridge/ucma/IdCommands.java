package io.fauxbric.bridge.ucma;

import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.UserCm;
import io.fauxbric.bridge.abi.UserCm.Connect;
import io.fauxbric.bridge.abi.UserCm.Order;
import io.fauxbric.bridge.abi.UserCm.Question;
import io.fauxbric.bridge.abi.UserCm.ResolveAddr;
import io.fauxbric.bridge.abi.UserCm.ResolveIp;
import io.fauxbric.bridge.abi.UserCm.SetOption;
import io.fauxbric.bridge.abi.UserQpAttr;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.cm.CmAddress;
import io.fauxbric.verbs.cm.CmId;
import io.fauxbric.verbs.cm.RejectReason;
import java.lang.foreign.MemorySegment;
import java.util.Optional;

/** The commands that act on one identifier. Each checks its fields in the kernel's order, and calls the model. */
final class IdCommands {
    private final Channel channel;
    private final Command command;
    private final MemorySegment body;

    IdCommands(Channel channel, Command command) {
        this.channel = channel;
        this.command = command;
        this.body = command.body();
    }

    void run() {
        switch (command.code()) {
            case UserCm.CMD_BIND_IP -> {
                CmAddress address = SocketAddresses.require(UserCm.BindIp.ADDR.of(body));
                id(UserCm.BindIp.ID).bind(address);
            }
            case UserCm.CMD_BIND -> {
                check(UserCm.Bind.RESERVED.get(body) == 0, "a reserved field is set");
                CmAddress address = SocketAddresses.require(UserCm.Bind.ADDR.of(body), UserCm.Bind.ADDR_SIZE.get(body));
                id(UserCm.Bind.ID).bind(address);
            }
            case UserCm.CMD_RESOLVE_IP -> resolveIp();
            case UserCm.CMD_RESOLVE_ADDR -> resolveAddress();
            case UserCm.CMD_RESOLVE_ROUTE ->
                id(Order.ID).resolveRoute(Integer.toUnsignedLong(Order.ARGUMENT.get(body)));
            case UserCm.CMD_QUERY_ROUTE -> {
                command.requireRoom(UserCm.QueryRouteResp.IBDEV_INDEX.offset());
                command.respond(Queries.route(id(Question.ID)));
            }
            case UserCm.CMD_QUERY -> query(id(Question.ID));
            case UserCm.CMD_LISTEN -> channel.usable(Order.ID.get(body)).listen(Order.ARGUMENT.get(body));
            case UserCm.CMD_CONNECT -> connect();
            case UserCm.CMD_ACCEPT -> accept();
            case UserCm.CMD_REJECT -> reject();
            case UserCm.CMD_DISCONNECT -> id(Order.ID).disconnect();
            case UserCm.CMD_NOTIFY -> {
                CmId id = id(Order.ID);
                check(Order.ARGUMENT.get(body) == UserCm.EVENT_COMM_EST, "there is no alternate path to migrate to");
                id.notifyEstablished();
            }
            case UserCm.CMD_INIT_QP_ATTR -> {
                command.requireRoom(UserQpAttr.BYTES);
                QpState state = QpState.of(Question.ARGUMENT.get(body));
                command.respond(Queries.qpAttributes(state, id(Question.ID).qpAttributes(state)));
            }
            case UserCm.CMD_SET_OPTION -> setOption(id(SetOption.ID));
            case UserCm.CMD_GET_OPTION -> throw Errno.ENOSYS.because("Linux has never had GET_OPTION");
            default -> throw Errno.EINVAL.because("no command " + command.code());
        }
    }

    private void resolveIp() {
        MemorySegment from = ResolveIp.SRC_ADDR.of(body);
        CmAddress source = Sockets.In.FAMILY.get(from) == 0 ? new CmAddress.None() : SocketAddresses.require(from);
        CmAddress target = SocketAddresses.require(ResolveIp.DST_ADDR.of(body));
        id(ResolveIp.ID).resolveAddress(source, target, Integer.toUnsignedLong(ResolveIp.TIMEOUT_MS.get(body)));
    }

    private void resolveAddress() {
        check(ResolveAddr.RESERVED.get(body) == 0, "a reserved field is set");
        MemorySegment from = ResolveAddr.SRC_ADDR.of(body);
        int fromBytes = ResolveAddr.SRC_SIZE.get(body);
        CmAddress source = fromBytes == 0 ? SocketAddresses.read(from) : SocketAddresses.require(from, fromBytes);
        CmAddress target = SocketAddresses.require(ResolveAddr.DST_ADDR.of(body), ResolveAddr.DST_SIZE.get(body));
        id(ResolveAddr.ID).resolveAddress(source, target, Integer.toUnsignedLong(ResolveAddr.TIMEOUT_MS.get(body)));
    }

    private void query(CmId id) {
        int option = Question.ARGUMENT.get(body);
        switch (option) {
            case UserCm.QUERY_ADDR, UserCm.QUERY_GID -> {
                command.requireRoom(UserCm.QueryAddrResp.IBDEV_INDEX.offset());
                command.respond(option == UserCm.QUERY_ADDR ? Queries.addresses(id) : Queries.gids(id));
            }
            case UserCm.QUERY_PATH -> {
                command.requireRoom(UserCm.QueryPathResp.PATH_DATA.offset());
                command.respond(Queries.paths(id, command.outBytes()));
            }
            default -> throw Errno.ENOSYS.because("no query " + option);
        }
    }

    private void connect() {
        MemorySegment fields = connectFields(0);
        check(UserCm.ConnParam.VALID.get(fields) != 0, "a connection needs parameters");
        CmId id = channel.usable(Connect.ID.get(fields)).id;
        id.connect(Events.parameters(fields, id));
    }

    private void accept() {
        MemorySegment fields = connectFields(Long.BYTES);
        Context context = channel.usable(Connect.ID.get(fields));
        if (UserCm.ConnParam.VALID.get(fields) == 0) {
            context.id.accept(Optional.empty());
        } else {
            context.id.accept(Optional.of(Events.parameters(fields, context.id)));
            context.uid = Connect.ACCEPT_UID.get(body);
        }
    }

    private MemorySegment connectFields(int offset) {
        int bytes = command.inBytes() - offset;
        int withoutOptions = Connect.ECE_VENDOR_ID.offset();
        check(bytes >= withoutOptions, "the command is too short");
        return Struct.zeroed(Connect.BYTES)
                .copyFrom(body.asSlice(offset, bytes < Connect.BYTES ? withoutOptions : Connect.BYTES));
    }

    private void reject() {
        int code = UserCm.Reject.REASON.get(body);
        RejectReason reason = code == RejectReason.VENDOR_OPTION_NOT_SUPPORTED.code()
                ? RejectReason.VENDOR_OPTION_NOT_SUPPORTED
                : RejectReason.CONSUMER;
        check(code == 0 || code == reason.code(), "a program may not give that reason");
        id(UserCm.Reject.ID)
                .reject(reason, Events.privateData(body, UserCm.Reject.PRIVATE_DATA, UserCm.Reject.PRIVATE_DATA_LEN));
    }

    private void setOption(CmId id) {
        MemorySegment value = command.process()
                .memory()
                .copyIn(SetOption.OPTVAL.get(body), Integer.toUnsignedLong(SetOption.OPTLEN.get(body)));
        int level = SetOption.LEVEL.get(body);
        int name = SetOption.OPTNAME.get(body);
        if (level == UserCm.OPTION_IB && name == UserCm.OPTION_IB_PATH) {
            id.setPath(PathRecords.primary(value));
            return;
        }
        switch (level == UserCm.OPTION_ID ? name : -1) {
            case UserCm.OPTION_ID_TOS -> id.setTypeOfService(octet(value));
            case UserCm.OPTION_ID_REUSEADDR -> id.setReuseAddress(flag(value));
            case UserCm.OPTION_ID_AFONLY -> id.setFamilyOnly(flag(value));
            case UserCm.OPTION_ID_ACK_TIMEOUT -> id.setAckTimeout(octet(value));
            default -> throw Errno.ENOSYS.because("no option " + name + " at level " + level);
        }
    }

    private static int octet(MemorySegment value) {
        check(value.byteSize() == 1, "the option is one byte");
        return new Struct.U8(0).get(value);
    }

    private static boolean flag(MemorySegment value) {
        check(value.byteSize() == Integer.BYTES, "the option is an int");
        return new Struct.U32(0).get(value) != 0;
    }

    private CmId id(Struct.U32 handle) {
        return channel.usable(handle.get(body)).id;
    }

    private static void check(boolean valid, String otherwise) {
        if (!valid) {
            throw Errno.EINVAL.because(otherwise);
        }
    }
}
