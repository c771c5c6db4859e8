package io.fauxbric.bridge.umad;

import io.fauxbric.bridge.abi.Umad;
import io.fauxbric.bridge.abi.Umad.Header;
import io.fauxbric.bridge.abi.Umad.Request;
import io.fauxbric.bridge.abi.Umad.Request2;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.MessagePipe;
import io.fauxbric.bridge.server.OpenFile;
import io.fauxbric.bridge.server.ProcessMemory;
import io.fauxbric.bridge.server.Readiness;
import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.Errno;
import io.fauxbric.subnet.Agent;
import io.fauxbric.subnet.Datagram;
import io.fauxbric.subnet.Management;
import io.fauxbric.subnet.Registration;
import io.fauxbric.subnet.wire.Mad;
import java.lang.foreign.MemorySegment;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An open {@code umadN}: its agents, and the MADs that wait to be read. */
final class UmadFile implements OpenFile {
    /** Linux's {@code MAX_UMAD_RECV_LIST_SIZE}. */
    private static final int MAX_WAITING = 200_000;

    private final Management management;
    private final AdapterPort port;
    private final MessagePipe inbox;
    private final @Nullable Agent[] agents = new Agent[Umad.MAX_AGENTS];
    private final Adapter.Listener onRemoval = this::changed;
    private int headerBytes = Header.OLD_BYTES;
    private boolean used;

    UmadFile(Management management, AdapterPort port, Readiness readiness) {
        this.management = management;
        this.port = port;
        this.inbox = new MessagePipe(readiness);
        port.device().addListener(onRemoval);
    }

    private void changed(Adapter.Change change, int number) {
        if (change == Adapter.Change.REMOVED) {
            closeAgents();
            inbox.end();
        }
    }

    @Override
    public long write(Call call) {
        byte[] bytes = call.bytes();
        if (bytes.length < headerBytes + Mad.RMPP_HEADER_BYTES) {
            throw Errno.EINVAL.because("a MAD is at least its headers");
        }
        ByteBuffer header = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        Agent agent = agent(header.getInt(Header.ID));
        if (port.isRoce() && header.get(Header.GRH_PRESENT) == 0) {
            throw Errno.EINVAL.because("a RoCE address needs a global route");
        }
        Datagram datagram = new Datagram(
                Arrays.copyOfRange(bytes, headerBytes, bytes.length),
                Short.toUnsignedInt(Short.reverseBytes(header.getShort(Header.LID))),
                Integer.reverseBytes(header.getInt(Header.QPN)),
                header.get(Header.SL) & 0xf,
                header.get(Header.PATH_BITS) & 0x7f,
                headerBytes == Header.BYTES ? Short.toUnsignedInt(header.getShort(Header.PKEY_INDEX)) : 0);
        agent.send(
                datagram,
                Integer.toUnsignedLong(header.getInt(Header.TIMEOUT_MS)),
                Integer.toUnsignedLong(header.getInt(Header.RETRIES)));
        return bytes.length;
    }

    private void deliver(int id, int status, Datagram datagram, int madBytes) {
        if (inbox.backlog() < MAX_WAITING) {
            ByteBuffer message = ByteBuffer.allocate(headerBytes + madBytes).order(ByteOrder.LITTLE_ENDIAN);
            message.putInt(Header.ID, id)
                    .putInt(Header.STATUS, status)
                    .putInt(Header.LENGTH, message.capacity())
                    .putInt(Header.QPN, Integer.reverseBytes(datagram.qp()))
                    .putShort(Header.LID, Short.reverseBytes((short) datagram.lid()))
                    .put(Header.SL, (byte) datagram.serviceLevel())
                    .put(Header.PATH_BITS, (byte) datagram.pathBits());
            if (headerBytes == Header.BYTES) {
                message.putShort(Header.PKEY_INDEX, (short) datagram.pkeyIndex());
            }
            System.arraycopy(datagram.mad(), 0, message.array(), headerBytes, madBytes);
            inbox.add(message.array());
        }
    }

    @Override
    public long read(Call call, long capacity) {
        return inbox.read(call, message -> {
            if (Long.compareUnsigned(capacity, message.length) >= 0) {
                return message.length;
            }
            if (capacity < headerBytes + Mad.BYTES) {
                return -Errno.EINVAL.number();
            }
            // The first segment tells the program how much room to come back with.
            call.reply(Arrays.copyOf(message, headerBytes + Mad.BYTES));
            return -Errno.ENOSPC.number();
        });
    }

    @Override
    public long ioctl(Call call, int request, long argument) {
        ProcessMemory memory = call.process().memory();
        switch (request) {
            case Umad.REGISTER_AGENT ->
                register(memory, argument, registration(memory.copyIn(argument, Request.BYTES)));
            case Umad.REGISTER_AGENT2 -> {
                boolean first = !used;
                register(memory, argument, registration2(memory, argument));
                headerBytes = first ? Header.BYTES : headerBytes;
            }
            case Umad.UNREGISTER_AGENT -> {
                int id = Request.ID.get(memory.copyIn(argument, Integer.BYTES));
                agent(id).close();
                agents[id] = null;
            }
            case Umad.ENABLE_PKEY -> {
                if (used) {
                    throw Errno.EINVAL.because("the header's size is settled by the first agent");
                }
                headerBytes = Header.BYTES;
            }
            default -> throw Errno.ENOTTY.because("umad has no such ioctl");
        }
        return 0;
    }

    private static Registration registration(MemorySegment request) {
        return new Registration(
                Request.QPN.get(request),
                Request.MGMT_CLASS.get(request),
                Request.MGMT_CLASS_VERSION.get(request),
                new BigInteger(1, Request.OUI.get(request)).intValue(),
                BitSet.valueOf(Request.METHOD_MASK.get(request)),
                hasRmpp(Request.RMPP_VERSION.get(request)));
    }

    private static Registration registration2(ProcessMemory memory, long address) {
        MemorySegment request = memory.copyIn(address, Request2.BYTES);
        int flags = Request2.FLAGS.get(request);
        if ((flags & ~Umad.USER_RMPP) != 0) {
            Request2.FLAGS.set(request, Umad.USER_RMPP);
            memory.copyOut(address, request);
            throw Errno.EINVAL.because("the flags now hold the ones that are known");
        }
        if (Request2.OUI.get(request) >>> 24 != 0) {
            throw Errno.EINVAL.because("an OUI has 24 bits");
        }
        return new Registration(
                Request2.QPN.get(request),
                Request2.MGMT_CLASS.get(request),
                Request2.MGMT_CLASS_VERSION.get(request),
                Request2.OUI.get(request),
                BitSet.valueOf(Request2.METHOD_MASK.get(request)),
                hasRmpp(Request2.RMPP_VERSION.get(request)) && flags == 0);
    }

    private static boolean hasRmpp(int version) {
        if (version > 1) {
            throw Errno.EINVAL.because("RMPP has only version 1");
        }
        return version == 1;
    }

    private void register(ProcessMemory memory, long address, Registration registration) {
        if (!port.device().isPresent()) {
            throw Errno.EPIPE.because(port.device() + " has been removed");
        }
        int id = Arrays.asList(agents).indexOf(null);
        if (id < 0) {
            throw Errno.ENOMEM.because("a file has at most " + Umad.MAX_AGENTS + " agents");
        }
        memory.copyOut(address, MemorySegment.ofArray(new int[] {id}));
        agents[id] = management.register(port, registration, new Agent.Listener() {
            @Override
            public void received(Datagram datagram) {
                deliver(id, 0, datagram, datagram.mad().length);
            }

            @Override
            public void timedOut(Datagram request) {
                deliver(id, Errno.ETIMEDOUT.number(), request, Mad.HEADER_BYTES);
            }
        });
        used = true;
    }

    private Agent agent(int id) {
        Agent agent = id >= 0 && id < agents.length ? agents[id] : null;
        if (agent == null) {
            throw Errno.EINVAL.because("no such agent");
        }
        return agent;
    }

    private void closeAgents() {
        Arrays.stream(agents).filter(Objects::nonNull).forEach(Agent::close);
        Arrays.fill(agents, null);
    }

    @Override
    public void release() {
        closeAgents();
        port.device().removeListener(onRemoval);
    }
}
