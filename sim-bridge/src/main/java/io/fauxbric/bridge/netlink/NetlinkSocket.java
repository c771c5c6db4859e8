package io.fauxbric.bridge.netlink;

import io.fauxbric.bridge.abi.Netlink;
import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.OpenFile;
import io.fauxbric.bridge.server.Readiness;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import java.io.ByteArrayOutputStream;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One netlink socket. Each request is answered as it is written, and the answers wait here to be read. */
final class NetlinkSocket implements OpenFile {
    /** Like the kernel's {@code NLMSG_GOODSIZE}, it lets a reader with a buffer of one page miss nothing. */
    private static final int DUMP_DATAGRAM_BYTES = 3776;
    /** The default of {@code net.core.rmem_default} and {@code wmem_default}. */
    private static final int BUFFER_BYTES = 212_992;

    private record Option(int level, int name) {}

    private final Node node;
    private final Family family;
    private final Ports.Binding binding;
    private final Readiness readiness;
    private final Deque<byte[]> answers = new ArrayDeque<>();
    private final Map<Option, Integer> options = new HashMap<>();
    private long waitingBytes;
    private boolean overrun;

    NetlinkSocket(Node node, Family family, int protocol, int type, Ports.Binding binding, Readiness readiness) {
        this.node = node;
        this.family = family;
        this.binding = binding;
        this.readiness = readiness;
        options.put(new Option(Sockets.SOL_SOCKET, Sockets.SO_DOMAIN), Sockets.AF_NETLINK);
        options.put(new Option(Sockets.SOL_SOCKET, Sockets.SO_TYPE), type);
        options.put(new Option(Sockets.SOL_SOCKET, Sockets.SO_PROTOCOL), protocol);
        options.put(new Option(Sockets.SOL_SOCKET, Sockets.SO_SNDBUF), BUFFER_BYTES);
        options.put(new Option(Sockets.SOL_SOCKET, Sockets.SO_RCVBUF), BUFFER_BYTES);
    }

    Ports.Binding binding() {
        return binding;
    }

    int option(int level, int name) {
        return options.getOrDefault(checked(level, name), 0);
    }

    void setOption(int level, int name, int value) {
        options.put(checked(level, name), value);
    }

    private static Option checked(int level, int name) {
        boolean known = level == Sockets.SOL_SOCKET
                ? name > 0 && name <= Byte.MAX_VALUE
                : level == Netlink.SOL_NETLINK && name > 0 && name <= Netlink.NETLINK_GET_STRICT_CHK;
        if (!known) {
            throw Errno.ENOPROTOOPT.because("a netlink socket has no such option");
        }
        return new Option(level, name);
    }

    @Override
    public long write(Call call) {
        byte[] datagram = call.bytes();
        binding.bindIfUnbound(call.process().pid());
        for (Request request : Request.split(datagram)) {
            if (waitingBytes > BUFFER_BYTES) {
                overrun = true;
            } else {
                answer(request);
            }
        }
        readiness.set(!answers.isEmpty());
        return datagram.length;
    }

    private void answer(Request request) {
        int error = 0;
        try {
            if (request.has(Netlink.NLM_F_REQUEST) && request.type() >= Netlink.NLMSG_MIN_TYPE) {
                Optional<List<Message>> dump =
                        request.has(Netlink.NLM_F_DUMP) ? family.dump(node, request) : Optional.empty();
                if (dump.isPresent()) {
                    queueDump(request, dump.get());
                    return;
                }
                queue(family.get(node, request).encode(0, request.sequence(), binding.port()));
            }
        } catch (ErrnoException e) {
            error = -e.errno().number();
        }
        if (error != 0 || request.has(Netlink.NLM_F_ACK)) {
            acknowledge(request, error);
        }
    }

    private void queueDump(Request request, List<Message> messages) {
        ByteArrayOutputStream datagram = new ByteArrayOutputStream();
        for (Message message : messages) {
            byte[] bytes = message.encode(Netlink.NLM_F_MULTI, request.sequence(), binding.port());
            if (datagram.size() + bytes.length > DUMP_DATAGRAM_BYTES) {
                queue(datagram.toByteArray());
                datagram.reset();
            }
            datagram.writeBytes(bytes);
        }
        queue(datagram.toByteArray());
        queue(status(Netlink.NLMSG_DONE, 0).encode(Netlink.NLM_F_MULTI, request.sequence(), binding.port()));
    }

    private void acknowledge(Request request, int error) {
        boolean capped = error == 0 || option(Netlink.SOL_NETLINK, Netlink.NETLINK_CAP_ACK) != 0;
        queue(status(Netlink.NLMSG_ERROR, error)
                .append(capped ? request.bytes().asSlice(0, Netlink.Header.BYTES) : request.bytes())
                .encode(capped ? Netlink.NLM_F_CAPPED : 0, request.sequence(), binding.port()));
    }

    private static Message status(int type, int error) {
        return new Message(type).append(MemorySegment.ofArray(new int[] {error}));
    }

    private void queue(byte[] datagram) {
        if (datagram.length > 0) {
            answers.add(datagram);
            waitingBytes += datagram.length;
        }
    }

    @Override
    public long read(Call call, long capacity) {
        return Math.min(receive(call, false), capacity);
    }

    /** Replies with the next datagram, and returns its whole length. */
    long receive(Call call, boolean peek) {
        if (overrun) {
            overrun = false;
            throw Errno.ENOBUFS.because("answers were lost, since earlier ones had not been read");
        }
        byte[] datagram = peek ? answers.peek() : answers.poll();
        if (datagram == null) {
            return WOULD_BLOCK;
        }
        if (!peek) {
            waitingBytes -= datagram.length;
            readiness.set(!answers.isEmpty());
        }
        return call.reply(datagram);
    }

    @Override
    public void release() {
        binding.release();
    }
}
