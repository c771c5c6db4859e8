package io.fauxbric.sysfs;

import io.fauxbric.core.GidTable;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.spec.PortBuilder;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Finds the network interface of each captured port, and its addresses. */
final class CapturedInterfaces {
    private static final int MAC_LENGTH = "00:00:00:00:00:00".length();
    // A GID does not tell its subnet's size, so these stand where the capture has no route to it.
    private static final int IPV4_PREFIX = 24;
    private static final int IPV6_PREFIX = 64;

    private final Reading root;
    private final Set<String> names = new HashSet<>();
    private final Set<Gid> addresses = new HashSet<>();

    CapturedInterfaces(Reading root) {
        this.root = root;
    }

    void read(Reading adapter, Reading port, AdapterModel model, PortBuilder builder) {
        // A child interface has its parent's port number, and a longer name.
        Optional<String> name = adapter.dirs("device/net").stream()
                .filter(netdev -> portIndex(netdev) == builder.number() - 1)
                .map(Reading::name)
                .findFirst()
                .or(() -> port.text("gid_attrs/ndevs/0"))
                .filter(names::add);
        if (builder.linkLayer() == LinkLayer.ETHERNET && model.get(Attributes.PROTOCOL) == Protocol.IB) {
            readGids(port, builder);
        }
        if (name.isPresent()) {
            builder.netdev(name.get());
            adapter.dir("device/net/" + name.get())
                    .or(() -> root.dir("sys/class/net/" + name.get()))
                    .ifPresent(netdev -> readLink(netdev, builder));
        } else if (builder.linkLayer() == LinkLayer.INFINIBAND
                && root.dir("sys/class/net").isPresent()) {
            builder.noNetdev();
        }
    }

    /** Linux before 3.15 has {@code dev_id} alone, and IPoIB set only that until 4.20. */
    private static int portIndex(Reading netdev) {
        return netdev.number("dev_port")
                .filter(port -> port != 0)
                .or(() -> netdev.number("dev_id"))
                .orElse(0);
    }

    private static void readLink(Reading netdev, PortBuilder builder) {
        netdev.number("mtu").ifPresent(builder::mtu);
        if (netdev.text("address").orElse("").length() == MAC_LENGTH) {
            netdev.identifier("address").ifPresent(builder::mac);
        }
    }

    private void readGids(Reading port, PortBuilder builder) {
        List<Gid> gids = port.numbered("gids", "").stream()
                .flatMap(slot -> port.gid("gids/" + slot).stream())
                .filter(gid -> gid.interfaceId() != 0)
                .toList();
        if (gids.isEmpty()) {
            return;
        }
        if (gids.getFirst().prefix() == Gid.LINK_LOCAL_PREFIX) {
            // The reverse of modified EUI-64.
            long id = gids.getFirst().interfaceId() ^ GidTable.linkLocal(0).interfaceId();
            builder.mac(id >>> 40 << 24 | (id & 0xff_ffff));
        }
        builder.addresses(gids.stream()
                .filter(gid -> gid.prefix() != Gid.LINK_LOCAL_PREFIX)
                .filter(addresses::add)
                .map(this::withSubnet)
                .toList());
    }

    private IpPrefix withSubnet(Gid gid) {
        int length = ProcNetFiles.subnets(root.text("proc/net/route").orElse(""))
                .filter(subnet -> subnet.contains(gid.address()))
                .mapToInt(IpPrefix::length)
                .max()
                .orElse(gid.isIpv4() ? IPV4_PREFIX : IPV6_PREFIX);
        return new IpPrefix(gid.address(), length);
    }
}
