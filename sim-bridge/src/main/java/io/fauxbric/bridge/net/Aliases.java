package io.fauxbric.bridge.net;

import static java.lang.foreign.ValueLayout.JAVA_INT;

import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.LocalSocket;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.IpPrefix;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The run's own block of the host's loopback addresses, {@code 127.R.0.0/16}, claimed and handed out on demand. */
final class Aliases implements AutoCloseable {
    private static final String CLAIM_PREFIX = "fauxbric-loopback-";
    private static final int FIRST_BLOCK = 2;
    private static final int BLOCKS = 253;
    private static final int LAST_HOST = 0xfffe;

    private final Map<Object, InetAddress> byOwner = new HashMap<>();
    private final Set<InetAddress> given = new HashSet<>();
    private @Nullable LocalSocket claim;
    private int block;

    /** The alias that stands for {@code owner}, the same each time. */
    InetAddress of(Object owner) {
        return byOwner.computeIfAbsent(owner, key -> next());
    }

    boolean contains(InetAddress address) {
        return given.contains(address);
    }

    private InetAddress next() {
        int host = given.size() + 1;
        if (host > LAST_HOST) {
            throw Errno.EADDRNOTAVAIL.because("the run has used all of its loopback addresses");
        }
        InetAddress alias = IpPrefix.addressOf(new byte[] {127, (byte) block(), (byte) (host >> 8), (byte) host});
        given.add(alias);
        return alias;
    }

    private int block() {
        // Starting anywhere keeps a run clear of the connections that the one before it left in TIME_WAIT.
        int start = new SplittableRandom().nextInt(BLOCKS);
        for (int tried = 0; claim == null; tried++) {
            block = FIRST_BLOCK + (start + tried) % BLOCKS;
            try {
                claim = LocalSocket.listen(CLAIM_PREFIX + block);
            } catch (ErrnoException e) {
                if (e.errno() != Errno.EADDRINUSE || tried == BLOCKS) {
                    throw e;
                }
            }
        }
        return block;
    }

    /** Whether a socket still listens at an alias, which only the host's kernel knows. */
    static boolean isListening(Transport transport, Endpoint real) {
        int probe = (int) Linux.require(Syscall.SOCKET, Sockets.AF_INET, transport.type | Linux.O_CLOEXEC);
        try (Arena arena = Arena.ofConfined()) {
            // With this, TCP connections that outlive their listener do not count.
            MemorySegment reuse = arena.allocateFrom(JAVA_INT, transport == Transport.TCP ? 1 : 0);
            Linux.call(
                    Syscall.SETSOCKOPT,
                    probe,
                    Sockets.SOL_SOCKET,
                    Sockets.SO_REUSEADDR,
                    reuse.address(),
                    Integer.BYTES);
            MemorySegment sockaddr = arena.allocate(Sockets.In.BYTES).copyFrom(real.encode());
            return Linux.call(Syscall.BIND, probe, sockaddr.address(), Sockets.In.BYTES) == -Errno.EADDRINUSE.number();
        } finally {
            Linux.close(probe);
        }
    }

    @Override
    public void close() {
        if (claim != null) {
            claim.close();
        }
    }
}
