package io.fauxbric.gni.device;

import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.Message;
import io.fauxbric.gni.ReturnCode;

/** A short message in its target's mailbox, which holds its sender's credit until {@code refund} has run. */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares them.
record Letter(byte[] data, int tag, Runnable refund) {
    /** Each message takes whole cache lines, with room for the protocol's own header. */
    private static final int LINE_BYTES = 64;

    /** A mailbox's address, and the one that answers go to, which tells a new conversation there from an old one. */
    record Route(long mailbox, int senderNic, long senderMailbox) {
        Route(Mailbox target, int senderNic, Mailbox senders) {
            this(target.start().address(), senderNic, senders.start().address());
        }
    }

    static long room(long messageBytes) {
        return (Math.ceilDiv(messageBytes, LINE_BYTES) + 1) * LINE_BYTES;
    }

    static long mailboxBytes(int credits, int longestMessage) {
        ReturnCode.INVALID_PARAM.unless(
                credits > 0 && longestMessage > 0 && longestMessage <= Message.MOST_BYTES,
                "a mailbox needs credits, and a message size up to 65535");
        return credits * room(longestMessage);
    }

    /** The bytes of the mailbox that are used. */
    static long capacity(Mailbox mailbox) {
        long needed = mailboxBytes(mailbox.credits(), mailbox.longestMessage());
        ReturnCode.INVALID_PARAM.unless(mailbox.bytes() >= needed, "the mailbox is too small");
        return needed;
    }

    long room() {
        return room(data.length);
    }
}
