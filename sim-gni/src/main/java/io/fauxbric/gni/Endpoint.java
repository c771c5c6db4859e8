package io.fauxbric.gni;

import java.util.List;
import java.util.Optional;

/** One end of a conversation. Until it is bound it is good only for a wildcard datagram. */
public interface Endpoint extends AutoCloseable {
    void bind(Peer peer);

    /** Fails with {@code NOT_DONE} until its posts and sends have ended and their events have been read. */
    void unbind();

    /** Sets the ids of its events here and at the peer. */
    void setEventData(int local, int remote);

    /** {@code GNI_PostFma}, {@code GNI_PostRdma} or {@code GNI_PostCqWrite}, by the post's type. */
    void post(Post post);

    /** {@code GNI_CtPostFma}: the head and its links are of one type, and give one event. */
    void postChain(Post head, List<Transfer> links);

    /** Offers bytes in exchange for up to {@code capacity} of a partner's. */
    void postDatagram(long id, byte[] data, int capacity);

    /** An exchange that has ended is reported once. */
    Datagram testDatagram(long id);

    void cancelDatagram();

    void openMailboxes(Mailbox own, Mailbox peers);

    /** Sends a short message, or returns false for lack of a credit. */
    boolean send(byte[] message, int id, int tag);

    /** The oldest message, again and again until it is released. Fails with {@code NO_MATCH} if it has another tag. */
    Optional<Message> nextMessage(int tag);

    void releaseMessage();

    @Override
    void close();
}
