package io.fauxbric.bridge.ucma;

import io.fauxbric.bridge.abi.UserCm;
import io.fauxbric.bridge.abi.UserCm.Question;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.OpenFile;
import io.fauxbric.bridge.server.Readiness;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.cm.CmAddress;
import io.fauxbric.verbs.cm.CmHandler;
import io.fauxbric.verbs.cm.CmId;
import io.fauxbric.verbs.cm.PortSpace;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;

/** An open {@code rdma_cm} file: its identifiers, their memberships, and the queue of their events. */
final class Channel implements OpenFile {
    private final UcmaService service;
    private final UcmaService.Tables tables;
    private final Readiness readiness;
    private final Set<Context> contexts = new LinkedHashSet<>();
    private final Deque<Notice> notices = new ArrayDeque<>();

    Channel(UcmaService service, UcmaService.Tables tables, Readiness readiness) {
        this.service = service;
        this.tables = tables;
        this.readiness = readiness;
    }

    @Override
    public long write(Call call) {
        long length = call.data().byteSize();
        Command command = Command.read(call);
        try {
            switch (command.code()) {
                case UserCm.CMD_GET_EVENT -> {
                    return takeEvent(command) ? length : WOULD_BLOCK;
                }
                case UserCm.CMD_CREATE_ID -> create(command);
                case UserCm.CMD_DESTROY_ID -> {
                    command.requireRoom(Integer.BYTES);
                    command.respond(destroy(own(Question.ID.get(command.body()))));
                }
                case UserCm.CMD_MIGRATE_ID -> migrate(command);
                case UserCm.CMD_JOIN_IP_MCAST, UserCm.CMD_JOIN_MCAST -> join(command);
                case UserCm.CMD_LEAVE_MCAST -> leave(command);
                default -> new IdCommands(this, command).run();
            }
            return length;
        } finally {
            service.manager.settle();
        }
    }

    @Override
    public void release() {
        while (!contexts.isEmpty()) {
            destroy(contexts.iterator().next());
        }
        service.manager.settle();
    }

    /** One of this channel's identifiers, whose device has not been removed. */
    Context usable(int handle) {
        return usable(own(handle));
    }

    Context open(long uid, Function<CmHandler, CmId> id) {
        Context context = tables.contexts().add(handle -> new Context(handle, this, uid, id));
        contexts.add(context);
        return context;
    }

    void post(Notice notice) {
        notices.add(notice);
        readiness.set(true);
    }

    private static Context usable(Context context) {
        if (context.id.isDestroyed()) {
            throw Errno.ENXIO.because("the identifier's device has been removed");
        }
        return context;
    }

    private Context own(int handle) {
        return own(tables.contexts().get(handle));
    }

    private Context own(Context context) {
        if (context.channel != this) {
            throw Errno.EINVAL.because("the identifier is on another channel");
        }
        return context;
    }

    private boolean takeEvent(Command command) {
        command.requireRoom(UserCm.EventResp.RESERVED.offset());
        Notice notice = notices.peek();
        if (notice == null) {
            return false;
        }
        command.respond(notice.response());
        notices.remove();
        notice.owner().reported(notice);
        readiness.set(!notices.isEmpty());
        return true;
    }

    private List<Notice> withdraw(Predicate<Notice> which) {
        List<Notice> withdrawn = notices.stream().filter(which).toList();
        notices.removeIf(which);
        readiness.set(!notices.isEmpty());
        return withdrawn;
    }

    private void create(Command command) {
        command.requireRoom(Integer.BYTES);
        PortSpace space = PortSpace.of(UserCm.CreateId.PS.get(command.body()))
                .orElseThrow(() -> Errno.EINVAL.because("no such port space"));
        Optional<QpType> type = switch (space) {
            case TCP -> Optional.of(QpType.RC);
            case UDP, IPOIB -> Optional.of(QpType.UD);
            case IB ->
                Arrays.stream(QpType.values())
                        .filter(each -> each.code() == UserCm.CreateId.QP_TYPE.get(command.body()))
                        .findFirst();
        };
        Context context = open(
                UserCm.CreateId.UID.get(command.body()),
                handler -> service.manager.createId(tables.node(), space, type, handler));
        if (service.privileged) {
            context.id.allowPrivilegedPorts();
        }
        respondOrUndo(command, context.handle, () -> destroy(context));
    }

    /** Returns how many of its events the program has read, which librdmacm waits to see acknowledged. */
    private int destroy(Context context) {
        contexts.remove(context);
        tables.contexts().remove(context.handle);
        context.groups.forEach(group -> tables.groups().remove(group.handle));
        context.id.destroy();
        for (Notice unread : withdraw(notice -> notice.owner() == context)) {
            Context request = unread.request();
            if (request != null && request.channel.contexts.contains(request)) {
                request.channel.destroy(request);
            }
        }
        return context.eventsReported;
    }

    private void migrate(Command command) {
        int fd = Question.ARGUMENT.get(command.body());
        if (!Files.isSymbolicLink(Path.of("/proc/" + command.process().pid() + "/fd/" + fd))) {
            throw Errno.ENOENT.because("descriptor " + fd + " is not open");
        }
        Channel from = service.channel(command.process(), fd)
                .filter(channel -> channel.tables.node() == tables.node())
                .orElseThrow(() -> Errno.EINVAL.because("descriptor " + fd + " is no event channel"));
        Context context = from.usable(Question.ID.get(command.body()));
        move(context);
        for (Notice notice : from.withdraw(each -> each.owner() == context)) {
            Optional.ofNullable(notice.request())
                    .filter(from.contexts::contains)
                    .ifPresent(this::move);
            post(notice);
        }
        command.respond(context.eventsReported);
    }

    private void move(Context context) {
        context.channel.contexts.remove(context);
        context.channel = this;
        contexts.add(context);
    }

    private void join(Command command) {
        MemorySegment body = command.body();
        boolean old = command.code() == UserCm.CMD_JOIN_IP_MCAST;
        CmAddress address = old
                ? SocketAddresses.require(UserCm.JoinIpMcast.ADDR.of(body))
                : SocketAddresses.require(UserCm.JoinMcast.ADDR.of(body), UserCm.JoinMcast.ADDR_SIZE.get(body));
        command.requireRoom(Integer.BYTES);
        int flags = old ? UserCm.JOIN_FLAG_FULLMEMBER : UserCm.JoinMcast.JOIN_FLAGS.get(body);
        if (flags > UserCm.JOIN_FLAG_SENDONLY_FULLMEMBER) {
            throw Errno.EINVAL.because("no such way to join");
        }
        Context context = usable((old ? UserCm.JoinIpMcast.ID : UserCm.JoinMcast.ID).get(body));
        long uid = UserCm.JoinMcast.UID.get(body);
        Group group = tables.groups()
                .add(handle -> new Group(handle, context, uid, address, flags == UserCm.JOIN_FLAG_SENDONLY_FULLMEMBER));
        context.groups.add(group);
        respondOrUndo(command, group.handle, () -> leave(group));
    }

    private void leave(Command command) {
        command.requireRoom(Integer.BYTES);
        Group group = tables.groups().get(Question.ID.get(command.body()));
        usable(own(group.owner));
        leave(group);
        command.respond(group.eventsReported);
    }

    private void leave(Group group) {
        tables.groups().remove(group.handle);
        group.owner.groups.remove(group);
        group.membership.leave();
        withdraw(notice -> notice.group() == group);
    }

    private static void respondOrUndo(Command command, int handle, Runnable undo) {
        try {
            command.respond(handle);
        } catch (ErrnoException e) {
            undo.run();
            throw e;
        }
    }
}
