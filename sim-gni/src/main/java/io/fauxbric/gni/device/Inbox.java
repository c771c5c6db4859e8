package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.INVALID_STATE;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static io.fauxbric.gni.ReturnCode.NO_MATCH;

import io.fauxbric.core.memory.Span;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.Message;
import java.util.Optional;
import java.util.Queue;

/** The short messages that an endpoint receives. Only the oldest is in the mailbox's memory. */
final class Inbox {
    private final SimEndpoint endpoint;
    private final Location start;
    private final long capacity;
    private final Region region;
    private final Letter.Route route;
    private final Queue<Letter> letters;
    private long offset;
    private boolean stored;
    private boolean seen;

    Inbox(SimEndpoint endpoint, Mailbox own, Mailbox peers) {
        SimNic nic = endpoint.nic;
        this.endpoint = endpoint;
        this.start = own.start();
        this.capacity = Letter.capacity(own);
        this.region = nic.share
                .find(start.handle())
                .filter(found -> found.owner.process == nic.process
                        && found.span(start, capacity).isPresent())
                .orElseThrow(() -> INVALID_PARAM.because("the mailbox is not registered"));
        this.route = new Letter.Route(own, endpoint.peer().nicAddress(), peers);
        this.letters = region.openMailbox(route, endpoint);
    }

    Optional<Message> next(int tag) {
        Letter letter = letters.peek();
        if (letter == null) {
            return Optional.empty();
        }
        NO_MATCH.unless(tag == Message.ANY_TAG || tag == letter.tag(), "the next message has another tag");
        long address = store(letter).orElseThrow(() -> INVALID_STATE.because("the mailbox cannot take the message"));
        see();
        return Optional.of(new Message(letter.tag(), address));
    }

    Optional<Pollable.Preview> preview() {
        Letter letter = letters.peek();
        return letter == null
                ? Optional.of(Pollable.Preview.NOTHING)
                : store(letter).map(address -> new Pollable.Preview(letters.size(), address, letter.tag(), seen));
    }

    /** Returns the message's address, unless the mailbox is no longer registered. */
    private Optional<Long> store(Letter letter) {
        if (offset + letter.room() > capacity) {
            offset = 0;
        }
        Optional<Span> place =
                region.span(start.plus(offset), letter.data().length).filter(_ -> region.isRegistered());
        if (place.isPresent() && !stored) {
            Bytes.write(place.get().memory(), place.get().address(), letter.data());
            stored = true;
        }
        return place.map(Span::address);
    }

    void see() {
        seen = true;
    }

    void release() {
        NOT_DONE.unless(seen, "no message is current");
        seen = false;
        stored = false;
        Letter letter = letters.remove();
        offset += letter.room();
        letter.refund().run();
    }

    void close() {
        region.closeMailbox(route, endpoint);
    }
}
