package io.fauxbric.bridge.paths;

import io.fauxbric.bridge.abi.Fuse;
import io.fauxbric.bridge.os.Bugs;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.LocalSocket;
import io.fauxbric.bridge.os.Reactor;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.HostNames;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;

/**
 * Serves one mount of the live tree. {@code mount.c} makes it in the command's own namespace, and sends us its {@code
 * /dev/fuse}. FUSE libraries mount for their own process, which a JVM's threads rule out.
 */
public final class SysfsMount implements Service {
    private static final Set<Integer> UNANSWERED = Set.of(Fuse.FORGET, Fuse.BATCH_FORGET, Fuse.INTERRUPT);

    private final Node home;
    private final String nodePrefix;
    private final FuseTree tree = new FuseTree();
    private final MemorySegment request = Arena.ofAuto().allocate(Fuse.MIN_READ_BUFFER);
    private final Set<Integer> descriptors = new HashSet<>();
    private final LocalSocket listener;
    private final Reactor reactor;

    /** A process is on the node that this variable named when it started, or else on {@code home}. */
    public SysfsMount(String socket, Node home, String nodeVariable) {
        this.home = home;
        this.nodePrefix = nodeVariable + "=";
        listener = LocalSocket.listen(socket);
        reactor = new Reactor();
        awaitConnection();
    }

    private void awaitConnection() {
        reactor.watch(listener.fd(), Reactor.READABLE, () -> {
            awaitConnection();
            listener.accept().ifPresent(connection -> {
                if (connection.peer().uid() == Linux.call(Syscall.GETEUID)) {
                    descriptors.add(connection.fd());
                    reactor.watch(
                            connection.fd(),
                            Reactor.READABLE,
                            () -> connection.receiveDescriptor().ifPresent(this::serve));
                } else {
                    connection.close();
                }
            });
        });
    }

    /** One request at a time, so that a busy reader cannot keep the reactor from stopping. */
    private void serve(int device) {
        descriptors.add(device);
        long length = Linux.call(Syscall.READ, device, request.address(), request.byteSize());
        if (length > 0 && !UNANSWERED.contains(Fuse.InHeader.OPCODE.get(request))) {
            answer(device);
        }
        // ENODEV means that the last process has left the namespace.
        if (length != -Errno.ENODEV.number()) {
            reactor.watch(device, Reactor.READABLE, () -> serve(device));
        }
    }

    private void answer(int device) {
        Optional<String> node = nodeName(Fuse.InHeader.PID.get(request));
        try {
            reply(
                    device,
                    0,
                    home.cluster()
                            .lock()
                            .call(() -> tree.answer(
                                    Fuse.InHeader.OPCODE.get(request),
                                    Fuse.InHeader.NODEID.get(request),
                                    request.asSlice(Fuse.InHeader.BYTES),
                                    node.map(this::node).orElse(home))));
        } catch (ErrnoException e) {
            reply(device, e.errno().number(), MemorySegment.NULL);
        } catch (RuntimeException bug) {
            Bugs.report(bug);
            reply(device, Errno.EIO.number(), MemorySegment.NULL);
        }
    }

    private void reply(int device, int errno, MemorySegment body) {
        try (Arena arena = Arena.ofConfined()) {
            MemorySegment out = arena.allocate(Fuse.OutHeader.BYTES + body.byteSize());
            Fuse.OutHeader.LEN.set(out, (int) out.byteSize());
            Fuse.OutHeader.ERROR.set(out, -errno);
            Fuse.OutHeader.UNIQUE.set(out, Fuse.InHeader.UNIQUE.get(request));
            out.asSlice(Fuse.OutHeader.BYTES).copyFrom(body);
            Linux.call(Syscall.WRITE, device, out.address(), out.byteSize());
        }
    }

    private Optional<String> nodeName(int thread) {
        try {
            return Arrays.stream(Files.readString(Path.of("/proc/" + thread + "/environ"), StandardCharsets.ISO_8859_1)
                            .split("\0"))
                    .filter(variable -> variable.startsWith(nodePrefix))
                    .findFirst()
                    .map(variable -> variable.substring(nodePrefix.length()))
                    .filter(name -> !name.isEmpty());
        } catch (IOException endedOrTheKernelsOwn) {
            return Optional.empty();
        }
    }

    private Node node(String name) {
        return HostNames.node(home.cluster(), name).orElseThrow(() -> Errno.ENXIO.because("no node is named " + name));
    }

    /** Programs that still run get {@code ENOTCONN} from {@code /sys}. */
    @Override
    public void close() {
        reactor.stop();
        descriptors.forEach(Linux::close);
        listener.close();
        reactor.close();
    }
}
