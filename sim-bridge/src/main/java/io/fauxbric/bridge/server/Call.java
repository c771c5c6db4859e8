package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.util.function.Function;

/** One call from the shim, valid until its handler returns. All of its bytes are untrusted. */
public final class Call {
    private static final int REPLY_DONE = 0;
    private static final int UPCALL_INSTALL = 1;
    private static final int UPCALL_POPULATE = 2;

    private final Server server;
    private final ClientProcess process;
    private final Mailbox mailbox;
    private final long[] arguments = new long[Mailbox.ARGUMENTS];
    private int length;
    private long replyLength;

    Call(Server server, ClientProcess process, Mailbox mailbox) {
        this.server = server;
        this.process = process;
        this.mailbox = mailbox;
    }

    void begin() {
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = mailbox.argument(i);
        }
        length = mailbox.length();
        replyLength = 0;
    }

    void finish(long result) {
        mailbox.setResult(result);
        mailbox.setLength(replyLength);
        mailbox.pass(REPLY_DONE);
    }

    public ClientProcess process() {
        return process;
    }

    /** The node that the caller is on. */
    public Node node() {
        return process.node();
    }

    public long argument(int index) {
        return arguments[index];
    }

    /** The bytes that came with the call. The client can still change them, and {@link #reply} overwrites them. */
    public MemorySegment data() {
        return mailbox.data().asSlice(0, length);
    }

    /** A copy of {@link #data}. */
    public byte[] bytes() {
        return mailbox.bytes(length);
    }

    /** The call's bytes as text, each byte one character. */
    public String text() {
        return new String(bytes(), StandardCharsets.ISO_8859_1);
    }

    /** Sets one of the values that the shim gets back in {@code args}. Call it after any upcall. */
    public void replyArgument(int index, long value) {
        mailbox.setArgument(index, value);
    }

    /** Sets the bytes that the shim gets back, and returns their number. */
    public long reply(MemorySegment bytes) {
        if (bytes.byteSize() > mailbox.data().byteSize()) {
            throw Errno.EMSGSIZE.because("the reply does not fit the mailbox");
        }
        mailbox.data().copyFrom(bytes);
        replyLength = bytes.byteSize();
        return replyLength;
    }

    public long reply(byte[] bytes) {
        return reply(MemorySegment.ofArray(bytes));
    }

    /** Gives up a descriptor of the server's, and returns the ticket for which {@code rpc_collect} hands it out. */
    public long offer(int fd) {
        return process.offer(fd);
    }

    /**
     * Opens a new file in the caller, and returns its descriptor there. The lock is let go after {@code file} has
     * run, so make every change to the model there.
     *
     * @param flags {@code O_CLOEXEC} and {@code O_NONBLOCK} count
     */
    public int install(int flags, Function<Readiness, OpenFile> file) {
        return server.files().install(this, flags, file);
    }

    int installDescriptor(int fd, long id, boolean closeOnExec) {
        long ticket = offer(fd);
        long result = upcall(UPCALL_INSTALL, ticket, id, closeOnExec ? 1 : 0);
        if (result < 0) {
            // Left on offer, it would keep the file open until the process ends.
            process.collect(ticket).ifPresent(Linux::close);
            throw Linux.error(result).because("the process could not take a descriptor");
        }
        return (int) result;
    }

    /** Faults in whole pages of the caller, and says whether it has them with that access. Lets go of the lock. */
    public boolean populate(long address, long bytes, boolean writable) {
        return upcall(UPCALL_POPULATE, address, bytes, writable ? 1 : 0) == 0;
    }

    private long upcall(int op, long first, long second, long third) {
        mailbox.setArgument(0, first);
        mailbox.setArgument(1, second);
        mailbox.setArgument(2, third);
        // The client may be stopped for any length of time.
        return server.cluster().lock().unlocked(() -> {
            mailbox.pass(op);
            return mailbox.await(false) ? mailbox.result() : -Errno.ESRCH.number();
        });
    }
}
