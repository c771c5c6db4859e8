package io.fauxbric.bridge.server;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Optional;

/** The one message that a client sends on a connection to the server: {@code struct greeting} in {@code rpc.c}. */
record Greeting(int kind, int cpu, long value, String text) {
    /** Asks for a mailbox; the text is the client's node. */
    static final int CHANNEL = 1;
    /** Asks for the descriptor whose ticket is the value. */
    static final int COLLECT = 2;
    /** The text is an event to apply. */
    static final int CONTROL = 3;

    private static final int HEADER_BYTES = 16;

    static Optional<Greeting> parse(byte[] message) {
        if (message.length < HEADER_BYTES) {
            return Optional.empty();
        }
        ByteBuffer buffer = ByteBuffer.wrap(message).order(ByteOrder.nativeOrder());
        String text = new String(message, HEADER_BYTES, message.length - HEADER_BYTES, StandardCharsets.UTF_8);
        return Optional.of(new Greeting(buffer.getInt(), buffer.getInt(), buffer.getLong(), text.replace("\0", "")));
    }

    byte[] bytes() {
        byte[] tail = text.getBytes(StandardCharsets.UTF_8);
        return ByteBuffer.allocate(HEADER_BYTES + tail.length)
                .order(ByteOrder.nativeOrder())
                .putInt(kind)
                .putInt(cpu)
                .putLong(value)
                .put(tail)
                .array();
    }
}
