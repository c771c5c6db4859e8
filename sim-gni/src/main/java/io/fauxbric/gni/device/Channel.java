package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.INVALID_STATE;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static io.fauxbric.gni.ReturnCode.NO_MATCH;

import io.fauxbric.core.memory.Span;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.Message;
import io.fauxbric.gni.Statistic;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An endpoint's short messages. They cross the network in any order, and are read in the order of their sending. */
final class Channel {
    /** Each message takes whole cache lines, with room for the protocol's own header. */
    private static final int LINE_BYTES = 64;

    /** A mailbox's address, and the one that answers go to, which tells a new conversation there from an old one. */
    record Key(long address, int senderNic, long senderMailbox) {}

    /** A message, from its sending to its release. */
    static final class Letter {
        private final Channel sender;
        private final byte[] data;
        private final int tag;
        private boolean underWay = true;
        private @Nullable Region reached;

        private Letter(Channel sender, byte[] data, int tag) {
            this.sender = sender;
            this.data = data;
            this.tag = tag;
        }
    }

    private final SimEndpoint endpoint;
    private final SimNic nic;
    private final Path path;
    private final Mailbox own;
    private final Mailbox peers;
    private final Region region;
    private final Key inboxKey;
    private final Key outboxKey;
    private final Queue<Letter> inbox;
    private final Queue<Letter> unsorted = new ArrayDeque<>();
    private int creditsUsed;
    private long bytesUsed;
    private long readOffset;
    private boolean hasCurrent;

    Channel(SimEndpoint endpoint, Mailbox own, Mailbox peers) {
        for (Mailbox each : List.of(own, peers)) {
            INVALID_PARAM.unless(
                    each.bytes() >= mailboxBytes(each.credits(), each.longestMessage()), "the mailbox is too small");
        }
        this.endpoint = endpoint;
        this.nic = endpoint.nic;
        this.path = endpoint.path();
        this.own = own;
        this.peers = peers;
        this.region = nic.share
                .find(own.start().handle())
                .filter(found -> found.owner.process == nic.process
                        && found.span(own.start(), mailboxBytes(own.credits(), own.longestMessage()))
                                .isPresent())
                .orElseThrow(() -> INVALID_PARAM.because("the mailbox is not registered"));
        this.inboxKey = new Key(
                own.start().address(),
                endpoint.peer().nicAddress(),
                peers.start().address());
        this.outboxKey =
                new Key(peers.start().address(), nic.device.address, own.start().address());
        this.inbox = region.mailboxes.computeIfAbsent(inboxKey, _ -> new ArrayDeque<>());
    }

    static long mailboxBytes(int credits, int longestMessage) {
        INVALID_PARAM.unless(
                credits > 0 && longestMessage > 0 && longestMessage <= Message.MOST_BYTES,
                "a mailbox needs credits, and a message size up to 65535");
        return credits * room(longestMessage);
    }

    private static long room(long bytes) {
        return (Math.ceilDiv(bytes, LINE_BYTES) + 1) * LINE_BYTES;
    }

    boolean send(byte[] data, int id, int tag) {
        nic.begin(Verb.POST_SEND);
        long capacity = mailboxBytes(peers.credits(), peers.longestMessage());
        // A tagged send is not held to the mailbox's longest message, and libfabric counts on that.
        ERROR_RESOURCE.unless(
                data.length <= Message.MOST_BYTES && room(data.length) <= capacity, "the message is too long");
        INVALID_PARAM.unless(tag != Message.ANY_TAG, "that tag stands for any");
        if (creditsUsed >= peers.credits()) {
            return stall(Statistic.SMSG_MBOX_CREDITS_STALL);
        }
        if (bytesUsed + room(data.length) > capacity) {
            return stall(Statistic.SMSG_BUFF_CREDITS_STALL);
        }
        SimCq cq = endpoint.completions;
        Optional<Runnable> place = cq == null ? Optional.of(() -> {}) : endpoint.reserve(cq);
        if (place.isEmpty()) {
            return stall(Statistic.SMSG_REQ_STALL);
        }
        Letter letter = new Letter(this, data.clone(), tag);
        creditsUsed++;
        bytesUsed += room(data.length);
        unsorted.add(letter);
        transmit(letter, endpoint.remoteEventId(), own.retransmits() ? nic.maxRetransmits() : 0, status -> {
            if (cq != null) {
                cq.add(CqEntry.of(CqEvent.Type.SMSG, id, 0, status), place.get());
            }
            nic.punish(status);
        });
        return true;
    }

    private boolean stall(Statistic why) {
        nic.count(why);
        return false;
    }

    private void transmit(Letter letter, int eventId, int retransmits, Consumer<Status> report) {
        Status verdict = nic.device.verdict();
        nic.sender.send(path, letter.data.length, Sender.Routing.ADAPTIVE, () -> {
            Target target = verdict != Status.OK
                    ? new Target.Refused(verdict)
                    : Target.reach(nic, path, peers.start(), room(letter.data.length), letter.data.length, true);
            switch (target) {
                case Target.Reached(Region mailbox, Span _) -> {
                    end(letter, mailbox);
                    mailbox.announce(CqEntry.of(CqEvent.Type.SMSG, eventId, 0, Status.OK));
                    report.accept(Status.OK);
                }
                case Target.Refused(Status status) ->
                    nic.device.gni.flights().after(status.isRecoverable() ? Path.TIMEOUT_NANOS : 0, () -> {
                        if (status.isRecoverable() && retransmits > 0) {
                            nic.count(Statistic.SMSG_RETRANS_COUNT);
                            transmit(letter, eventId, retransmits - 1, report);
                        } else {
                            end(letter, null);
                            report.accept(status);
                        }
                    });
            }
        });
    }

    private void end(Letter letter, @Nullable Region reached) {
        letter.underWay = false;
        letter.reached = reached;
        while (!unsorted.isEmpty() && !unsorted.element().underWay) {
            Letter next = unsorted.remove();
            Region mailbox = next.reached;
            if (mailbox == null) {
                refund(next);
            } else {
                mailbox.mailboxes
                        .computeIfAbsent(outboxKey, _ -> new ArrayDeque<>())
                        .add(next);
                mailbox.owner.door().changed();
            }
        }
    }

    private void refund(Letter letter) {
        creditsUsed--;
        bytesUsed -= room(letter.data.length);
    }

    Optional<Message> next(int tag) {
        Letter letter = inbox.peek();
        if (letter == null) {
            return Optional.empty();
        }
        NO_MATCH.unless(tag == Message.ANY_TAG || tag == letter.tag, "the next message has another tag");
        if (readOffset + room(letter.data.length) > mailboxBytes(own.credits(), own.longestMessage())) {
            readOffset = 0;
        }
        Span span = region.span(own.start().plus(readOffset), letter.data.length)
                .filter(_ -> region.isRegistered())
                .orElseThrow(() -> INVALID_STATE.because("the mailbox is no longer registered"));
        if (!hasCurrent) {
            Bytes.write(span.memory(), span.address(), letter.data);
            hasCurrent = true;
        }
        return Optional.of(new Message(letter.tag, span.address()));
    }

    void release() {
        NOT_DONE.unless(hasCurrent, "no message is current");
        hasCurrent = false;
        Letter letter = inbox.remove();
        readOffset += room(letter.data.length);
        letter.sender.refund(letter);
    }

    void close() {
        region.mailboxes.remove(inboxKey, inbox);
    }
}
