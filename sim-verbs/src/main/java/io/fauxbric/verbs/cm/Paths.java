package io.fauxbric.verbs.cm;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Fabric;
import io.fauxbric.core.PKeys;
import io.fauxbric.core.Route;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.StaticRate;
import io.fauxbric.verbs.QpAttribute;
import java.util.Optional;

/** Makes path records: as OpenSM answers on InfiniBand, and as Linux makes them up on RoCE. */
final class Paths {
    /** Both OpenSM's subnet timeout and {@code CMA_IBOE_PACKET_LIFETIME}: about a second. */
    private static final int PACKET_LIFETIME = 18;

    static final int IP_HOP_LIMIT = 64;
    private static final int FLOW_LABEL_MASK = 0xf_ffff;

    private Paths() {}

    /** The subnet administrator's answer; nothing where it has no record. */
    static Optional<PathRecord> query(Fabric fabric, Attachment from, Gid target, long serviceId) {
        AdapterPort source = from.port();
        return fabric.portWithGuid(target.interfaceId())
                .filter(peer -> target.prefix() == from.gid().prefix()
                        && Attachment.pkeyIndex(source, from.pkey()).isPresent()
                        && Attachment.pkeyIndex(peer, from.pkey()).isPresent())
                .flatMap(peer -> {
                    Route route = fabric.route(source, peer);
                    int deciGbps = Math.min(route.deciGbps(), source.rate().deciGbps());
                    return route.destination() == null
                            ? Optional.empty()
                            : Optional.of(new PathRecord(
                                    serviceId,
                                    from.gid(),
                                    target,
                                    source.lid(),
                                    peer.lid(),
                                    0,
                                    0,
                                    0,
                                    from.pkey(),
                                    0,
                                    QpAttribute.mtuCode(Math.min(source.activeMtu(), route.mtu())),
                                    StaticRate.code(deciGbps),
                                    peer == source ? 0 : PACKET_LIFETIME));
                });
    }

    static PathRecord roce(Attachment from, CmAddress source, CmAddress target, Options options) {
        if (from.netdev().isEmpty()) {
            throw Errno.ENODEV.because("a RoCE path needs an address of the port's interface");
        }
        int ownLabel = source instanceof CmAddress.Ip ip ? ip.flowInfo() & FLOW_LABEL_MASK : 0;
        int label = ownLabel != 0 ? ownLabel : (source.port() * 31 + target.port()) & FLOW_LABEL_MASK;
        int ackTimeout = options.ackTimeout.orElse(0);
        return new PathRecord(
                0,
                source.gid(),
                target.gid(),
                0,
                0,
                from.gidType() == GidType.ROCE_V2 ? label : 0,
                IP_HOP_LIMIT,
                options.typeOfService,
                PKeys.DEFAULT,
                0,
                QpAttribute.mtuCode(from.port().activeMtu()),
                0,
                ackTimeout > 0 ? ackTimeout - 1 : PACKET_LIFETIME);
    }
}
