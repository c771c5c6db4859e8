package io.fauxbric.bridge.ugni;

import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static io.fauxbric.gni.ReturnCode.NO_MATCH;
import static io.fauxbric.gni.ReturnCode.SUCCESS;
import static io.fauxbric.gni.ReturnCode.TIMEOUT;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.bridge.abi.GniPub;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.gni.Codes;
import io.fauxbric.gni.Cq;
import io.fauxbric.gni.Datagram;
import io.fauxbric.gni.Domain;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.MemoryFlag;
import io.fauxbric.gni.MemoryHandle;
import io.fauxbric.gni.Message;
import io.fauxbric.gni.Nic;
import io.fauxbric.gni.Peer;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.ReturnCode;
import io.fauxbric.gni.Statistic;
import io.fauxbric.gni.device.CqEntry;
import io.fauxbric.gni.device.SimCq;
import io.fauxbric.gni.device.SimUgni;
import io.fauxbric.gni.device.Status;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.IntStream;

/** One call of libugni's: its arguments as the model's types, and the answer as C wants it. */
record Request(Session session, Call call) {
    private static final long APPLICATION_ID = 1;

    /** {@code gni_dev_res_t}, as the job's resources of the same names. */
    private static final List<Resource> DEVICE_RESOURCES =
            List.of(Resource.NONE, Resource.MDD, Resource.MRT, Resource.CQ, Resource.FMA, Resource.CE, Resource.DLA);

    ReturnCode answer(Op op) {
        SimUgni ugni = session.ugni;
        return switch (op) {
            case BOARD -> throw new IllegalArgumentException("the board is a descriptor");
            case JOB ->
                replyArguments(APPLICATION_ID, ugni.job().ptag(), ugni.job().cookie(), ugni.nicAddress());
            case DEVICE -> replyArguments(device(0).nicAddress(), ugni.nearestCpu(), Codes.of(ugni.generation()));
            case DEVICE_USAGE -> deviceUsage();
            case JOB_USAGE -> {
                Resource.Usage usage = device(0).usage(u32(2), Codes.constant(Resource.class, word(1)));
                yield reply(usage.used(), usage.limit());
            }
            case PTAG -> reply(device(0).ptagOf(u32(1)));
            case STATISTIC -> reply(nic().statistic(Codes.constant(Statistic.class, word(1))));
            case CDM_CREATE ->
                reply(session.handles.add(
                        ugni.createDomain(u32(0), new Job(u32(1), u32(2)), Codes.bits(DomainMode.class, word(3))), 0));
            case CDM_ATTACH ->
                replyArguments(
                        device(1).nicAddress(),
                        session.handles.add(
                                session.handles.get(Domain.class, word(0)).attach(), word(0)));
            case CDM_DESTROY -> destroy(session.handles.get(Domain.class, word(0))::close);
            case CQ_CREATE -> replyChild(nic().createCq(word(1), (word(2) & GniPub.CQ_BLOCKING) != 0));
            case CQ_DESTROY -> destroy(cq()::close);
            case CQ_GET_EVENT ->
                cq().poll().map(event -> reply(event.code(), event.entry())).orElse(NOT_DONE);
            case CQ_TEST_EVENT -> cq().test();
            case CQ_MONITOR -> monitor();
            case CQ_COMPLETED -> {
                Cq.Completion done = cq().completed(CqEntry.decode(word(1)));
                yield reply(done.code(), done.id());
            }
            case CQ_ERROR -> {
                Status status = CqEntry.status(word(0));
                call.reply(status.text().getBytes(StandardCharsets.UTF_8));
                yield replyArguments(status.isRecoverable() ? 1 : 0);
            }
            case MEM_REGISTER -> register();
            case MEM_DEREGISTER -> done(() -> nic().deregister(new MemoryHandle(word(1), word(2))));
            case MEM_RESERVE -> done(() -> nic().reserveSlots(u32(1)));
            case EP_CREATE -> replyChild(nic().createEndpoint(session.handles.optionalCq(word(1))));
            case EP_BIND -> done(() -> endpoint().bind(new Peer(u32(1), u32(2))));
            case EP_EVENT_DATA -> done(() -> endpoint().setEventData(u32(1), u32(2)));
            case EP_UNBIND -> done(endpoint()::unbind);
            case EP_DESTROY -> destroy(endpoint()::close);
            case DATAGRAM_POST -> postDatagram();
            case DATAGRAM_TEST -> testDatagram();
            case DATAGRAM_CANCEL -> {
                Session.Awaited awaited = session.datagrams.get(endpoint());
                yield word(2) != 0 && (awaited == null || awaited.id() != word(1))
                        ? NO_MATCH
                        : done(endpoint()::cancelDatagram);
            }
            case DATAGRAM_PROBE -> {
                OptionalLong id = nic().probeDatagrams();
                yield id.isPresent() ? reply(id.getAsLong()) : NO_MATCH;
            }
            case SMSG_SIZE -> {
                Mailbox mailbox = structures().mailbox(word(0));
                long bytes = ugni.mailboxBytes(mailbox.credits(), mailbox.longestMessage());
                yield bytes >>> Integer.SIZE == 0 ? reply(bytes) : INVALID_PARAM;
            }
            case SMSG_INIT ->
                done(() -> endpoint()
                        .openMailboxes(
                                structures().mailbox(word(1)), structures().mailbox(word(2))));
            case SMSG_RETRANSMITS -> done(() -> nic().setMaxRetransmits(u32(1)));
            case SMSG_SEND -> send();
            case SMSG_NEXT ->
                endpoint()
                        .nextMessage(u32(1))
                        .map(message -> replyArguments(message.address(), message.tag()))
                        .orElse(NOT_DONE);
            case SMSG_RELEASE -> done(endpoint()::releaseMessage);
            case POST_FMA, POST_RDMA, POST_CQ_WRITE, POST_CHAIN -> post(op);
        };
    }

    private ReturnCode deviceUsage() {
        INVALID_PARAM.unless(u32(1) > 0 && u32(1) < DEVICE_RESOURCES.size(), "no such resource");
        Resource.Usage usage = device(0).deviceUsage(DEVICE_RESOURCES.get(u32(1)));
        return reply(usage.limit() - usage.used(), 0, usage.used(), usage.limit());
    }

    private ReturnCode monitor() {
        int count = (int) call.data().byteSize() / Long.BYTES;
        INVALID_PARAM.unless(count > 0, "there is no CQ to wait for");
        int ready = IntStream.range(0, count)
                .mapToObj(i -> session.handles
                        .get(SimCq.class, call.data().getAtIndex(JAVA_LONG, i))
                        .endsWait())
                .toList()
                .indexOf(true);
        return ready < 0 ? TIMEOUT : reply(ready);
    }

    private ReturnCode register() {
        MemoryHandle handle = session.during(
                call,
                () -> nic().register(
                                word(1),
                                word(2),
                                session.handles.optionalCq(word(3)),
                                Codes.bits(MemoryFlag.class, word(4)),
                                u32(5)));
        return reply(handle.qword1(), handle.qword2());
    }

    private ReturnCode postDatagram() {
        endpoint().postDatagram(word(1), copyIn(word(2), word(3)).toArray(JAVA_BYTE), u32(5));
        session.datagrams.put(endpoint(), new Session.Awaited(word(1), word(4)));
        return SUCCESS;
    }

    private ReturnCode testDatagram() {
        Datagram datagram = endpoint().testDatagram(word(1));
        if (datagram.state() == Datagram.State.PENDING && word(2) != 0) {
            return TIMEOUT;
        }
        call.process()
                .memory()
                .copyOut(
                        Objects.requireNonNull(session.datagrams.get(endpoint()))
                                .address(),
                        MemorySegment.ofArray(datagram.data()));
        return replyArguments(
                Codes.of(datagram.state()),
                datagram.peer().nicAddress(),
                datagram.peer().instance());
    }

    private ReturnCode send() {
        ERROR_RESOURCE.unless(
                Integer.toUnsignedLong(u32(2)) + Integer.toUnsignedLong(u32(4)) <= Message.MOST_BYTES,
                "the message is too long");
        byte[] message = new byte[u32(2) + u32(4)];
        MemorySegment whole = MemorySegment.ofArray(message);
        if (call.data().byteSize() == message.length) {
            whole.copyFrom(call.data());
        } else {
            whole.copyFrom(copyIn(word(1), u32(2))).asSlice(u32(2)).copyFrom(copyIn(word(3), u32(4)));
        }
        boolean sent = endpoint().send(message, u32(5), (int) (word(5) >>> Integer.SIZE));
        if (!sent || session.sendsOneAtATime()) {
            session.settle();
        }
        return sent ? SUCCESS : NOT_DONE;
    }

    private ReturnCode post(Op op) {
        INVALID_PARAM.unless(call.data().byteSize() == GniPub.Descriptor.BYTES, "that is no descriptor");
        Post post = structures().post(word(1), call.data(), op == Op.POST_CQ_WRITE);
        if (op == Op.POST_CHAIN) {
            endpoint().postChain(post, structures().links(post.type(), GniPub.Descriptor.NEXT.get(call.data())));
        } else {
            INVALID_PARAM.unless(post.type().isBte() == (op == Op.POST_RDMA), "the type is for the other engine");
            endpoint().post(post);
        }
        return SUCCESS;
    }

    private Structures structures() {
        return new Structures(session, call.process().memory());
    }

    private MemorySegment copyIn(long address, long bytes) {
        return call.process().memory().copyIn(address, bytes);
    }

    private long word(int index) {
        return call.argument(index);
    }

    private int u32(int index) {
        return (int) call.argument(index);
    }

    private SimUgni device(int index) {
        NO_MATCH.unless(u32(index) == 0, "a node has only device 0");
        return session.ugni;
    }

    private Nic nic() {
        return session.handles.get(Nic.class, word(0));
    }

    private SimCq cq() {
        return session.handles.get(SimCq.class, word(0));
    }

    private Endpoint endpoint() {
        return session.handles.get(Endpoint.class, word(0));
    }

    private static ReturnCode done(Runnable action) {
        action.run();
        return SUCCESS;
    }

    private ReturnCode destroy(Runnable close) {
        close.run();
        session.handles.remove(word(0));
        return SUCCESS;
    }

    private ReturnCode replyChild(Object child) {
        return reply(session.handles.add(child, word(0)));
    }

    private ReturnCode replyArguments(long... values) {
        for (int i = 0; i < values.length; i++) {
            call.replyArgument(i, values[i]);
        }
        return SUCCESS;
    }

    private ReturnCode reply(long... words) {
        return reply(SUCCESS, words);
    }

    /** The library keeps as many of the bytes as its result has, which on x86 are a word's low ones. */
    private ReturnCode reply(ReturnCode code, long... words) {
        call.reply(MemorySegment.ofArray(words));
        return code;
    }
}
