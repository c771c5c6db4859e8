package io.fauxbric.checks.verbs.bench;

import io.fauxbric.core.GidTable;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.Names;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.DeviceInfo;
import io.fauxbric.verbs.PortInfo;
import io.fauxbric.verbs.VerbsContext;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;

/**
 * One port of an open device, which the checks talk to itself through.
 *
 * @param self the port's own address
 */
public record Target(VerbsContext context, DeviceInfo device, PortInfo info, Address self, Gid gid, int gidIndex) {
    public static Target of(VerbsContext context, int port, OptionalInt gidIndex) {
        DeviceInfo device = context.queryDevice();
        if (port < 1 || port > device.ports()) {
            throw new InputException(context.name() + " has no port " + port + "; it has " + device.ports());
        }
        PortInfo info = context.queryPort(port);
        String name = "port " + port + " of " + context.name();
        if (info.state() != PortState.ACTIVE) {
            throw new InputException(name + " is " + Names.of(info.state()) + ", and the check needs an active one");
        }
        int index = gidIndex.orElseGet(() -> usualGid(context, port, info));
        Gid gid = (index < 0 || index >= info.gidTableLength()
                        ? Optional.<GidTable.Entry>empty()
                        : context.queryGid(port, index))
                .orElseThrow(() -> new InputException(name + " has no GID at index " + index))
                .gid();
        Address self = info.linkLayer() == LinkLayer.ETHERNET
                ? Address.gid(port, 0, gid, index)
                : Address.lid(port, info.lid());
        return new Target(context, device, info, self, gid, index);
    }

    public int port() {
        return self.port();
    }

    public boolean isRoce() {
        return info.linkLayer() == LinkLayer.ETHERNET;
    }

    /** RoCE v2 over IPv4 where the port has it. */
    private static int usualGid(VerbsContext context, int port, PortInfo info) {
        return IntStream.range(0, info.linkLayer() == LinkLayer.ETHERNET ? info.gidTableLength() : 0)
                .filter(index -> context.queryGid(port, index)
                        .filter(entry ->
                                entry.type() == GidType.ROCE_V2 && entry.gid().isIpv4())
                        .isPresent())
                .findFirst()
                .orElse(0);
    }
}
