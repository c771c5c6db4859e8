package io.fauxbric.checks.gni;

import static io.fauxbric.checks.gni.Case.Basis.CLIENTS;
import static io.fauxbric.checks.gni.Case.Basis.HEADER;
import static io.fauxbric.checks.gni.Scene.expect;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.INVALID_STATE;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static io.fauxbric.gni.ReturnCode.NO_MATCH;

import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.Message;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Short messages. */
final class MessageCases {
    private static final byte[] WORDS = {1, 2, 3, 4, 5};

    static final List<Case> ALL = List.of(
            new Case("a message gives an event at each end, and waits until it is released", HEADER, s -> {
                s.a().endpoint.setEventData(0, 41);
                s.withMailboxes(4, 256).a().endpoint.send(WORDS, 99, 7);
                CqEvent sent = s.a().next(s.a().sent);
                expect("the sender's event", List.of(sent.type(), sent.id()), List.of(CqEvent.Type.SMSG, 99));
                expect("the receiver's event", s.b().next(s.b().arrived).id(), 41);
                Message message = receive(s.b());
                expect("the bytes", s.b().read(message.address(), WORDS.length), WORDS);
                expect("the message again", s.b().endpoint.nextMessage(7), Optional.of(message));
                expect("another tag", NO_MATCH, () -> s.b().endpoint.nextMessage(8));
                s.b().endpoint.releaseMessage();
                expect("a second release", NOT_DONE, s.b().endpoint::releaseMessage);
            }),
            new Case("credits run out, and come back as messages are read in order", HEADER, s -> {
                s.withMailboxes(4, 256);
                long sent = IntStream.range(0, 9)
                        .takeWhile(i -> s.a().endpoint.send(WORDS, i, i))
                        .count();
                expect("that at most four went", sent > 0 && sent <= 4, true);
                for (int i = 0; i < sent; i++) {
                    expect("the tag", receive(s.b()).tag(), i);
                    s.b().endpoint.releaseMessage();
                }
                s.a().await(() -> Optional.of(s.a().endpoint.send(WORDS, 9, 9)).filter(went -> went));
            }),
            new Case("a message that comes before its mailbox is opened is kept", CLIENTS, s -> {
                s.a().endpoint.openMailboxes(s.a().mailbox(4, 256), s.b().mailbox(4, 256));
                s.a().endpoint.send(WORDS, 1, 3);
                s.a().next(s.a().sent);
                s.b().endpoint.openMailboxes(s.b().mailbox(4, 256), s.a().mailbox(4, 256));
                expect("the tag", receive(s.b()).tag(), 3);
            }),
            new Case("a tagged message may be a little longer than the mailbox's longest", CLIENTS, s -> {
                expect("that it went", s.withMailboxes(8, 256).a().endpoint.send(new byte[287], 1, 1), true);
                expect("65536 bytes", ERROR_RESOURCE, () -> s.a().endpoint.send(new byte[65536], 1, 1));
            }),
            new Case("messages need a bound endpoint with mailboxes", HEADER, s -> {
                expect("an early send", INVALID_PARAM, () -> s.a().endpoint.send(WORDS, 1, 1));
                s.a().endpoint.unbind();
                expect("an unbound init", INVALID_STATE, () -> s.withMailboxes(4, 256));
            }));

    private MessageCases() {}

    private static Message receive(Side side) {
        return side.await(() -> side.endpoint.nextMessage(Message.ANY_TAG));
    }
}
