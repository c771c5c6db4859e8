package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.server.ClientProcess;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.verbs.device.Inspector;
import io.fauxbric.verbs.device.SimCq;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;

/** Tells a strict device how one process ends its use of it, and what only libibverbs knows by then. */
final class Endings {
    private static final int OP_EXITING = 179;

    /** Of {@code comp_events_completed} in {@code struct ibv_cq}, which {@code ibv_ack_cq_events} adds to. */
    private static final int ACKNOWLEDGED_OFFSET = 120;

    private final ClientProcess process;
    private final Map<Session, Inspector> open = new LinkedHashMap<>();

    private Endings(ClientProcess process) {
        this.process = process;
    }

    static Endings of(ClientProcess process) {
        return process.attachment(Endings.class, () -> new Endings(process));
    }

    static void serve(Server server) {
        server.on(OP_EXITING, call -> {
            // A program that gives up has said so, and what it leaves would only bury its own message.
            if (call.argument(0) == 0) {
                Endings endings = of(call.process());
                endings.open.forEach((session, inspector) -> endings.check(session, inspector, "at exit"));
            }
            return 0;
        });
    }

    void opened(Session session) {
        session.context.inspector().ifPresent(inspector -> open.put(session, inspector));
    }

    void closing(Session session) {
        Inspector inspector = open.remove(session);
        // A process that is killed has lost its memory by the time that its files are closed.
        if (inspector != null && process.memory().isAlive()) {
            check(session, inspector, "when the device was closed");
        }
    }

    /** {@code ibv_destroy_cq} waits for every acknowledgement, which only another thread could still give. */
    void destroying(Session session, Handle cq) {
        Inspector inspector = open.get(session);
        if (inspector != null && !cq.resource.isUsed() && hasOneThread()) {
            checkEvents(cq, inspector, "so ibv_destroy_cq will never return");
        }
    }

    /** The program's name and process id. */
    String name() {
        try {
            return new String(Files.readAllBytes(proc("comm")), StandardCharsets.UTF_8).strip() + "[" + process.pid()
                    + "]";
        } catch (IOException e) {
            throw Errno.ESRCH.because("the process has ended");
        }
    }

    private void check(Session session, Inspector inspector, String when) {
        session.handles.all().forEach(handle -> checkEvents(handle, inspector, when));
        inspector.checkLeaks(when);
    }

    private void checkEvents(Handle handle, Inspector inspector, String when) {
        if (handle.resource instanceof SimCq cq && handle.completionEventsReported != 0) {
            try {
                MemorySegment count = process.memory().copyIn(handle.userHandle + ACKNOWLEDGED_OFFSET, Integer.BYTES);
                inspector.checkEvents(
                        cq, handle.completionEventsReported, count.get(ValueLayout.JAVA_INT_UNALIGNED, 0), when);
            } catch (ErrnoException _) {
                // The handle is no pointer of libibverbs', so there is no count to compare.
            }
        }
    }

    private boolean hasOneThread() {
        String[] threads = proc("task").toFile().list();
        return threads != null && threads.length == 1;
    }

    private Path proc(String name) {
        return Path.of("/proc", Integer.toString(process.pid()), name);
    }
}
