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
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** Serves libugni, and on a Cray gives programs what their launcher would. */
public final class GniService implements Service {
    private final GniCluster gni;
    private final Optional<Path> libraryFolder;

    public GniService(Server server, Path folder) {
        this.gni = new GniCluster(server.cluster());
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
            Session session = call.process().attachment(Session.class, () -> new Session(gni, call.process()));
            if (op == Op.BELL) {
                return call.offer(Linux.duplicate(session.bell.fd()));
            }
            if (op.settles()) {
                gni.settle();
            }
            return Codes.of(new Request(gni, session, call).answer(op));
        } catch (GniException e) {
            return op == Op.BELL ? -Errno.ENODEV.number() : Codes.of(e.code());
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
