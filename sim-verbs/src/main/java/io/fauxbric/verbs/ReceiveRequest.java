package io.fauxbric.verbs;

import java.util.List;

/** Memory for one message to arrive in. */
public record ReceiveRequest(long id, List<Sge> buffers) {
    public static ReceiveRequest of(long id, Sge... buffers) {
        return new ReceiveRequest(id, List.of(buffers));
    }
}
