package io.fauxbric.verbs.cm;

import io.fauxbric.core.base.Errno;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Which of a node's identifiers hold which port, in every port space. */
final class BoundPorts {
    /** Linux's default {@code ip_local_port_range}. */
    private static final int FIRST_EPHEMERAL = 32768;

    private static final int EPHEMERAL_PORTS = 61000 - FIRST_EPHEMERAL;
    private static final int FIRST_UNPRIVILEGED = 1024;

    private final SplittableRandom random;
    private final Map<Long, List<CmId>> owners = new HashMap<>();

    BoundPorts(SplittableRandom random) {
        this.random = random;
    }

    List<CmId> owners(long serviceId) {
        return owners.getOrDefault(serviceId, List.of());
    }

    /** Takes the address's port, or a free one for port 0, and returns the address with it. */
    CmAddress claim(CmId id, CmAddress address) {
        PortSpace space = address instanceof CmAddress.Ib ib ? spaceOf(ib, id.space()) : id.space();
        int port = address.port() == 0 ? freePort(space) : address.port();
        if (port < FIRST_UNPRIVILEGED && !id.options().privileged) {
            throw Errno.EACCES.because("port " + port + " needs CAP_NET_BIND_SERVICE");
        }
        long service = space.serviceId(port);
        CmAddress claimed = address instanceof CmAddress.Ib ib ? ib.withService(service) : address.withPort(port);
        checkShareable(id, claimed, id.options().reuseAddress);
        owners.computeIfAbsent(service, key -> new ArrayList<>(1)).add(id);
        return claimed;
    }

    void release(CmId id) {
        owners.computeIfPresent(id.serviceId(id.source()), (service, ids) -> {
            ids.remove(id);
            return ids.isEmpty() ? null : ids;
        });
    }

    void checkShareable(CmId id, CmAddress address, boolean reuse) {
        for (CmId other : owners(id.serviceId(address))) {
            CmAddress theirs = other.source();
            boolean sameFamily = address.family() == theirs.family();
            boolean apart = !sameFamily
                    && id.options().familyOnly(address)
                    && other.options().familyOnly(theirs);
            if (other == id || apart || (reuse && other.options().reuseAddress)) {
                continue;
            }
            if (address.isAny() || theirs.isAny()) {
                throw Errno.EADDRNOTAVAIL.because("port " + address.port() + " cannot be shared with a wildcard");
            }
            if (sameFamily && address.gid().equals(theirs.gid()) && scope(address) == scope(theirs)) {
                throw Errno.EADDRINUSE.because("port " + address.port() + " is taken");
            }
        }
    }

    private static int scope(CmAddress address) {
        return address instanceof CmAddress.Ip ip && ip.isLinkLocal() ? ip.scope() : 0;
    }

    private int freePort(PortSpace space) {
        int start = random.nextInt(EPHEMERAL_PORTS);
        return IntStream.range(0, EPHEMERAL_PORTS)
                .map(step -> FIRST_EPHEMERAL + (start + step) % EPHEMERAL_PORTS)
                .filter(port -> !owners.containsKey(space.serviceId(port)))
                .findFirst()
                .orElseThrow(() -> Errno.EADDRNOTAVAIL.because("every ephemeral port is taken"));
    }

    /** A native address names its port space in its service ID, as far as its mask goes. */
    private static PortSpace spaceOf(CmAddress.Ib address, PortSpace own) {
        long mask = address.serviceMask() & PortSpace.SERVICE_MASK;
        return Stream.of(PortSpace.IB, PortSpace.TCP, PortSpace.UDP)
                .filter(space -> own == PortSpace.IB || own == space)
                .filter(space -> (address.serviceId() & mask) == (space.serviceId(0) & mask))
                .findFirst()
                .orElseThrow(() -> Errno.EPROTONOSUPPORT.because("the service ID is outside the port space"));
    }
}
