package io.fauxbric.bridge.os;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.core.base.ErrnoException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Optional;
import java.util.OptionalInt;

/** A message socket with an abstract name, which can pass descriptors and names its peer. Java's own can do neither. */
public record LocalSocket(int fd) implements AutoCloseable {
    private static final int AF_UNIX = 1;
    private static final int SOCK_SEQPACKET = 5;
    private static final int SOL_SOCKET = 1;
    private static final int SO_PEERCRED = 17;
    private static final int SCM_RIGHTS = 1;
    private static final int MSG_NOSIGNAL = 0x4000;
    private static final int MSG_CMSG_CLOEXEC = 0x40000000;
    private static final int BACKLOG = 4096;
    private static final int LONGEST_MESSAGE = 64 * 1024;

    /** The process at the other end. */
    public record Peer(int pid, int uid) {}

    public static LocalSocket listen(String name) {
        LocalSocket socket = at(Syscall.BIND, name, Linux.O_NONBLOCK);
        Linux.require(Syscall.LISTEN, socket.fd, BACKLOG);
        return socket;
    }

    public static LocalSocket connect(String name) {
        return at(Syscall.CONNECT, name, 0);
    }

    private static LocalSocket at(Syscall call, String name, int flags) {
        LocalSocket socket =
                new LocalSocket((int) Linux.require(Syscall.SOCKET, AF_UNIX, SOCK_SEQPACKET | Linux.O_CLOEXEC | flags));
        try (Arena arena = Arena.ofConfined()) {
            // Two bytes of family, then the zero byte that makes a name abstract.
            MemorySegment address = arena.allocateFrom("\0\0\0" + name);
            address.set(JAVA_BYTE, 0, (byte) AF_UNIX);
            Linux.require(call, socket.fd, address.address(), address.byteSize() - 1);
            return socket;
        } catch (ErrnoException e) {
            socket.close();
            throw e;
        }
    }

    public Optional<LocalSocket> accept() {
        long accepted = Linux.call(Syscall.ACCEPT4, fd, 0, 0, Linux.O_CLOEXEC | Linux.O_NONBLOCK);
        return accepted < 0 ? Optional.empty() : Optional.of(new LocalSocket((int) accepted));
    }

    public Peer peer() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment credentials = arena.allocate(JAVA_INT, 3);
            Linux.require(
                    Syscall.GETSOCKOPT,
                    fd,
                    SOL_SOCKET,
                    SO_PEERCRED,
                    credentials.address(),
                    arena.allocateFrom(JAVA_INT, 12).address());
            return new Peer(credentials.getAtIndex(JAVA_INT, 0), credentials.getAtIndex(JAVA_INT, 1));
        }
    }

    /** The next message; empty if the peer has gone. */
    public byte[] receive() {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment buffer = arena.allocate(LONGEST_MESSAGE);
            return buffer.asSlice(0, Math.max(0, Linux.call(Syscall.READ, fd, buffer.address(), LONGEST_MESSAGE)))
                    .toArray(JAVA_BYTE);
        }
    }

    /** Sends a message, unless the peer has gone. */
    public void send(byte[] message) {
        try (Arena arena = Arena.ofConfined()) {
            Linux.call(
                    Syscall.SENDTO, fd, arena.allocateFrom(JAVA_BYTE, message).address(), message.length, MSG_NOSIGNAL);
        }
    }

    /** Sends one zero byte with a copy of a descriptor, unless the peer has gone. */
    public void sendDescriptor(int passed) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment cmsghdr = arena.allocateFrom(JAVA_INT, 20, 0, SOL_SOCKET, SCM_RIGHTS, passed, 0);
            Linux.call(Syscall.SENDMSG, fd, oneByteWith(cmsghdr, arena).address(), MSG_NOSIGNAL);
        }
    }

    /** The descriptor that came with the next message, if one did. */
    public OptionalInt receiveDescriptor() {
        try (Arena arena = Arena.ofConfined()) {
            // With no room for padding, a second descriptor is dropped and not leaked.
            MemorySegment cmsghdr = arena.allocate(JAVA_INT, 5);
            Linux.call(Syscall.RECVMSG, fd, oneByteWith(cmsghdr, arena).address(), MSG_CMSG_CLOEXEC);
            return cmsghdr.getAtIndex(JAVA_INT, 3) == SCM_RIGHTS
                    ? OptionalInt.of(cmsghdr.getAtIndex(JAVA_INT, 4))
                    : OptionalInt.empty();
        }
    }

    private static MemorySegment oneByteWith(MemorySegment cmsghdr, Arena arena) {
        MemorySegment iovec = arena.allocateFrom(JAVA_LONG, arena.allocate(1).address(), 1);
        return arena.allocateFrom(JAVA_LONG, 0, 0, iovec.address(), 1, cmsghdr.address(), cmsghdr.byteSize(), 0);
    }

    @Override
    public void close() {
        Linux.close(fd);
    }
}
