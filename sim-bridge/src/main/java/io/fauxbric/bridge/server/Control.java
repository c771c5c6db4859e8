package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.LocalSocket;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Event;
import java.nio.charset.StandardCharsets;

/** Changes a running cluster from another process. */
public final class Control {
    static final String DONE = "done";

    private Control() {}

    /** Has the server with this name apply an event, and waits until it has. */
    public static void send(String server, Event event) {
        String answer;
        try (LocalSocket socket = LocalSocket.connect(server)) {
            socket.send(new Greeting(Greeting.CONTROL, 0, 0, event.toString()).bytes());
            answer = new String(socket.receive(), StandardCharsets.UTF_8);
        } catch (ErrnoException e) {
            answer = "";
        }
        if (!answer.equals(DONE)) {
            throw new InputException(
                    answer.isEmpty() ? "the cluster that this process was started in has ended" : answer);
        }
    }
}
