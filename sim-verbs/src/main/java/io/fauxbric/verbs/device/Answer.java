package io.fauxbric.verbs.device;

/** What a responder makes of a message. */
enum Answer {
    /** Dropped without a word. */
    SILENCE,
    ACK,
    RECEIVER_NOT_READY,
    INVALID_REQUEST,
    ACCESS_ERROR,
    OPERATION_ERROR,
    /** The sender's own memory failed while the message was being read from it. */
    SENDER_FAULT
}
