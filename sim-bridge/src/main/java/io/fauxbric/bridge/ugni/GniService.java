package io.fauxbric.bridge.ugni;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.base.Errno;
import io.fauxbric.gni.Codes;
import io.fauxbric.gni.GniException;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.device.GniCluster;
import io.fauxbric.gni.device.Pollable;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Serves libugni, and on a Cray gives programs what their launcher would. */
public final class GniService implements Service {
    private final Boards boards = new Boards();
    private final GniCluster gni;
    private final Optional<Path> libraryFolder;

    public GniService(Server server, Path folder) {
        this.gni = new GniCluster(server.cluster(), boards::run);
        boolean cray = server.cluster().spec().nodes().stream()
                .flatMap(node -> node.adapters().stream())
                .anyMatch(adapter -> adapter.model().isCray());
        this.libraryFolder = cray ? Optional.of(Sdk.writeLibrary(folder.resolve("ugni"))) : Optional.empty();
        if (cray) {
            for (Op op : Op.values()) {
                server.on(Op.FIRST + Codes.of(op), call -> handle(op, call));
            }
        }
    }

    private long handle(Op op, Call call) {
        try {
            Session session = call.process().attachment(Session.class, () -> new Session(gni, boards, call.process()));
            if (op == Op.BOARD) {
                return call.offer(Linux.duplicate(session.board.fd()));
            }
            if (op.settles()) {
                session.settle();
            }
            return Codes.of(boards.call(() -> {
                if (op != Op.SMSG_SEND) {
                    boards.collect();
                    if (session.handles.find(call.argument(0)) instanceof Pollable source) {
                        session.board.hold(source, call.argument(0));
                    }
                }
                return new Request(session, call).answer(op);
            }));
        } catch (GniException e) {
            return op == Op.BOARD ? -Errno.ENODEV.number() : Codes.of(e.code());
        } finally {
            gni.settleSoon();
        }
    }

    @Override
    public void configure(Map<String, String> environment) {
        libraryFolder.ifPresent(folder -> {
            environment.put("PMI_GNI_PTAG", Integer.toString(Job.LAUNCHED.ptag()));
            environment.put("PMI_GNI_COOKIE", Integer.toString(Job.LAUNCHED.cookie()));
            environment.put("ALPS_APP_PE", "0");
            // The library that matches this server comes before the copy that a program was linked with.
            environment.merge(
                    "LD_LIBRARY_PATH",
                    folder.toString(),
                    (others, ours) -> others.isEmpty() ? ours : ours + ":" + others);
        });
    }
}
