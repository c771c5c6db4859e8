package io.fauxbric.verbs;

/** Receives that several queue pairs draw on. */
public interface SharedReceiveQueue extends AutoCloseable {
    /** At least what was asked for. */
    int capacity();

    void post(ReceiveRequest request);

    /** Asks for one {@code SRQ_LIMIT_REACHED} event, when fewer receives than this are left. */
    void arm(int limit);

    /** 0 when it is not armed. */
    int limit();

    @Override
    void close();
}
