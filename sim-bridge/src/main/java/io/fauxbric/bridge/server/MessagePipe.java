package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.ToLongFunction;

/**
 * The messages that wait to be read from a file. Short ones stand in the file's own pipe, so that reading one needs no
 * call to the server: {@code struct slot} in {@code files.c}. The rest wait here, behind one empty slot that sends the
 * reader to {@link #read}.
 */
public final class MessagePipe {
    /** The shim knows such a pipe by this mode. */
    private static final int MODE = 01603;

    private static final int SLOT_BYTES = 328;
    private static final int MESSAGE_BYTES = SLOT_BYTES - Long.BYTES;

    /** These and the empty one fit the two pages that Linux gives even the pipe of a user with too many. */
    private static final int MAX_SLOTS = 11;

    private static final int FIONREAD = 0x541b;

    private final Readiness pipe;
    private final MemorySegment slot = Arena.ofAuto().allocate(SLOT_BYTES, Long.BYTES);
    private final ByteBuffer slotBytes = slot.asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
    private final Deque<byte[]> backlog = new ArrayDeque<>();

    /** No fewer than are in the pipe. */
    private int slots;

    private boolean ended;

    public MessagePipe(Readiness pipe) {
        this.pipe = pipe;
        Linux.require(Syscall.FCHMOD, pipe.writeEnd(), MODE);
    }

    public int backlog() {
        return backlog.size();
    }

    public void add(byte[] message) {
        if (!backlog.isEmpty()) {
            backlog.add(message);
        } else if (!pass(message)) {
            backlog.add(message);
            summon();
        }
    }

    /** Once what is in the pipe has been read, reads fail. */
    public void end() {
        ended = true;
        summon();
    }

    /**
     * Answers a reader that has met an empty slot, or that hands back a message for which it has no room.
     *
     * @param check gives the read's result for the first message: its length to take it, or minus an errno to leave it
     */
    public long read(Call call, ToLongFunction<byte[]> check) {
        byte[] returned = call.bytes();
        boolean summoned = returned.length > 0 && !backlog.isEmpty();
        if (returned.length > 0) {
            backlog.addFirst(returned);
        }
        try {
            byte[] first = backlog.peek();
            long result = ended ? -Errno.EIO.number() : first == null ? OpenFile.WOULD_BLOCK : check.applyAsLong(first);
            if (result >= 0) {
                give(call, backlog.element());
                backlog.remove();
            }
            return result;
        } finally {
            if (!summoned) {
                refill();
            }
        }
    }

    /** What is too long for the mailbox goes straight to the reader's buffer. */
    private static void give(Call call, byte[] message) {
        if (message.length <= Mailbox.CALL_BYTES / 2) {
            call.reply(message);
        } else {
            call.process().memory().copyOut(call.argument(2), MemorySegment.ofArray(message));
        }
    }

    private void refill() {
        while (!backlog.isEmpty() && pass(backlog.element())) {
            backlog.remove();
        }
        if (ended || !backlog.isEmpty()) {
            summon();
        }
    }

    private boolean pass(byte[] message) {
        if (slots >= MAX_SLOTS && Linux.call(Syscall.IOCTL, pipe.writeEnd(), FIONREAD, slot.address(), 0, 0, 0) == 0) {
            slots = slotBytes.getInt(0) / SLOT_BYTES;
        }
        if (message.length > MESSAGE_BYTES || slots >= MAX_SLOTS) {
            return false;
        }
        write(message);
        return true;
    }

    private void summon() {
        write(new byte[0]);
    }

    private void write(byte[] message) {
        slots++;
        slotBytes.putLong(0, message.length).put(Long.BYTES, message);
        Linux.call(Syscall.WRITE, pipe.writeEnd(), slot.address(), SLOT_BYTES, 0, 0, 0);
    }
}
