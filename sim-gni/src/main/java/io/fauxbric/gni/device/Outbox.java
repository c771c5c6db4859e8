package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;

import io.fauxbric.core.memory.Span;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.Message;
import io.fauxbric.gni.Statistic;
import java.util.ArrayDeque;
import java.util.Optional;
import java.util.Queue;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The short messages that an endpoint sends. They cross the network in any order, and are read in this one. */
final class Outbox {
    /** A letter, until it and all before it have arrived or failed. */
    private static final class Journey {
        final Letter letter;
        final int remoteEventId;
        final Consumer<Status> report;
        boolean ended;

        @Nullable
        Region reached;

        Journey(Letter letter, int remoteEventId, Consumer<Status> report) {
            this.letter = letter;
            this.remoteEventId = remoteEventId;
            this.report = report;
        }
    }

    private final SimEndpoint endpoint;
    private final SimNic nic;
    private final Path path;
    private final Mailbox peers;
    private final long capacity;
    private final boolean retransmits;
    private final Letter.Route route;
    private final Queue<Journey> journeys = new ArrayDeque<>();
    private int creditsUsed;
    private long bytesUsed;

    Outbox(SimEndpoint endpoint, Mailbox own, Mailbox peers) {
        this.endpoint = endpoint;
        this.nic = endpoint.nic;
        this.path = endpoint.path();
        this.peers = peers;
        this.capacity = Letter.capacity(peers);
        this.retransmits = own.retransmits();
        this.route = new Letter.Route(peers, nic.device.address, own);
    }

    boolean send(byte[] data, int id, int tag) {
        nic.begin(Verb.POST_SEND);
        long room = Letter.room(data.length);
        // A tagged send is not held to the mailbox's longest message, and libfabric counts on that.
        ERROR_RESOURCE.unless(data.length <= Message.MOST_BYTES && room <= capacity, "the message is too long");
        INVALID_PARAM.unless(tag != Message.ANY_TAG, "that tag stands for any");
        if (creditsUsed >= peers.credits() || bytesUsed + room > capacity) {
            nic.door().collect();
        }
        if (creditsUsed >= peers.credits()) {
            return stall(Statistic.SMSG_MBOX_CREDITS_STALL);
        }
        if (bytesUsed + room > capacity) {
            return stall(Statistic.SMSG_BUFF_CREDITS_STALL);
        }
        SimCq cq = endpoint.completions;
        Optional<Runnable> place = cq == null ? Optional.of(() -> {}) : endpoint.reserve(cq);
        if (place.isEmpty()) {
            return stall(Statistic.SMSG_REQ_STALL);
        }
        creditsUsed++;
        bytesUsed += room;
        Letter letter = new Letter(data.clone(), tag, () -> {
            creditsUsed--;
            bytesUsed -= room;
        });
        Journey journey = new Journey(letter, endpoint.remoteEventId(), status -> {
            if (cq != null) {
                cq.add(CqEntry.of(CqEvent.Type.SMSG, id, 0, status), place.get());
            }
            nic.punish(status);
        });
        journeys.add(journey);
        transmit(journey, retransmits ? nic.maxRetransmits() : 0);
        return true;
    }

    private boolean stall(Statistic why) {
        nic.count(why);
        return false;
    }

    private void transmit(Journey journey, int retransmitsLeft) {
        Status verdict = nic.device.verdict();
        Letter letter = journey.letter;
        nic.sender.send(path, letter.data().length, Sender.Routing.ADAPTIVE, () -> {
            Target target = verdict != Status.OK
                    ? new Target.Refused(verdict)
                    : Target.reach(nic, path, peers.start(), letter.room(), letter.data().length, true);
            switch (target) {
                case Target.Reached(Region mailbox, Span _) -> {
                    end(journey, mailbox);
                    mailbox.announce(CqEntry.of(CqEvent.Type.SMSG, journey.remoteEventId, 0, Status.OK));
                    journey.report.accept(Status.OK);
                }
                case Target.Refused(Status status) ->
                    nic.device.gni.flights().after(status.waitNanos(), () -> retry(journey, status, retransmitsLeft));
            }
        });
    }

    private void retry(Journey journey, Status status, int retransmitsLeft) {
        if (status.isRecoverable() && retransmitsLeft > 0) {
            nic.count(Statistic.SMSG_RETRANS_COUNT);
            transmit(journey, retransmitsLeft - 1);
        } else {
            end(journey, null);
            journey.report.accept(status);
        }
    }

    private void end(Journey journey, @Nullable Region reached) {
        journey.ended = true;
        journey.reached = reached;
        while (!journeys.isEmpty() && journeys.element().ended) {
            Journey next = journeys.remove();
            if (next.reached == null) {
                next.letter.refund().run();
            } else {
                next.reached.deliver(route, next.letter);
            }
        }
    }
}
