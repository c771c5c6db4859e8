package io.fauxbric.bridge.net;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.abi.Sockios;
import io.fauxbric.bridge.abi.Sockios.EthtoolCommand;
import io.fauxbric.bridge.abi.Sockios.EthtoolValue;
import io.fauxbric.bridge.abi.Sockios.Ifconf;
import io.fauxbric.bridge.abi.Sockios.Ifreq;
import io.fauxbric.bridge.abi.Sockios.LinkSettings;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.server.ProcessMemory;
import io.fauxbric.core.IpRoutes;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.sysfs.LinkFacts;
import java.lang.foreign.MemorySegment;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.util.Arrays;
import java.util.function.Predicate;

/** The ioctls of {@code netdevice(7)} that read, and ethtool's for a link's speed and carrier. */
final class InterfaceIoctls {
    /** The size of each mask of link modes in Linux 6.1. */
    private static final int LINK_MODE_WORDS = 3;

    private final Node node;
    private final ProcessMemory memory;

    InterfaceIoctls(Node node, ProcessMemory memory) {
        this.node = node;
        this.memory = memory;
    }

    static NetInterface named(Node node, String name) {
        return find(node, netdev -> netdev.name().equals(name));
    }

    static NetInterface numbered(Node node, long index) {
        return find(node, netdev -> netdev.index() == index);
    }

    private static NetInterface find(Node node, Predicate<NetInterface> wanted) {
        return node.interfaces().stream()
                .filter(wanted)
                .findFirst()
                .orElseThrow(() -> Errno.ENODEV.because("no such interface"));
    }

    void answer(int request, long argument) {
        if (request == Sockios.SIOCGIFCONF) {
            list(argument);
            return;
        }
        MemorySegment ifreq = memory.copyIn(argument, Ifreq.BYTES);
        if (request == Sockios.SIOCGIFNAME) {
            Records.setText(
                    Ifreq.NAME, ifreq, numbered(node, Ifreq.INT.get(ifreq)).name());
        } else {
            Ifreq.NAME.of(ifreq).set(JAVA_BYTE, Sockios.IFNAMSIZ - 1, (byte) 0);
            describe(named(node, ifreq.getString(0)), request, ifreq);
        }
        memory.copyOut(argument, ifreq);
    }

    private void describe(NetInterface netdev, int request, MemorySegment ifreq) {
        switch (request) {
            case Sockios.SIOCGIFFLAGS -> Ifreq.SHORT.set(ifreq, LinkFacts.flags(netdev));
            case Sockios.SIOCGIFINDEX -> Ifreq.INT.set(ifreq, netdev.index());
            case Sockios.SIOCGIFMTU -> Ifreq.INT.set(ifreq, netdev.mtu());
            case Sockios.SIOCGIFMETRIC -> Ifreq.INT.set(ifreq, 0);
            case Sockios.SIOCGIFTXQLEN -> Ifreq.INT.set(ifreq, LinkFacts.queueLength(netdev));
            case Sockios.SIOCGIFMAP -> Ifreq.VALUE.of(ifreq).fill((byte) 0);
            case Sockios.SIOCGIFHWADDR -> {
                Ifreq.SHORT.set(ifreq, LinkFacts.type(netdev));
                Ifreq.HARDWARE_ADDRESS.set(ifreq, Arrays.copyOf(netdev.linkAddress(), Ifreq.HARDWARE_ADDRESS.bytes()));
            }
            case Sockios.SIOCGIFADDR, Sockios.SIOCGIFDSTADDR ->
                setAddress(ifreq, ipv4(netdev, ifreq).address());
            case Sockios.SIOCGIFNETMASK -> setAddress(ifreq, ipv4(netdev, ifreq).netmask());
            case Sockios.SIOCGIFBRDADDR ->
                setAddress(
                        ifreq,
                        netdev.kind() == NetInterface.Kind.LOOPBACK
                                ? Endpoint.ANY4
                                : ipv4(netdev, ifreq).broadcast());
            case Sockios.SIOCETHTOOL -> ethtool(netdev, Ifreq.POINTER.get(ifreq));
            default -> throw Errno.EOPNOTSUPP.because("the request is not modelled");
        }
    }

    /** The address that the request holds, if the interface has it, or else the interface's first. */
    private static IpPrefix ipv4(NetInterface netdev, MemorySegment ifreq) {
        InetAddress given = IpPrefix.addressOf(Sockets.In.ADDRESS.get(Ifreq.VALUE.of(ifreq)));
        return netdev.addresses().stream()
                .filter(prefix -> prefix.address() instanceof Inet4Address)
                .reduce((first, later) -> later.address().equals(given) ? later : first)
                .orElseThrow(() -> Errno.EADDRNOTAVAIL.because("the interface has no IPv4 address"));
    }

    private static void setAddress(MemorySegment ifreq, InetAddress address) {
        Ifreq.VALUE.of(ifreq).copyFrom(new Endpoint(address, 0).encode());
    }

    private void list(long argument) {
        MemorySegment ifconf = memory.copyIn(argument, Ifconf.BYTES);
        long buffer = Ifconf.BUFFER.get(ifconf);
        byte[] all = Records.join(IpRoutes.addresses(node).stream()
                .filter(IpRoutes.Entry::isIpv4)
                .limit(buffer == 0 ? Long.MAX_VALUE : Math.max(0, Ifconf.LENGTH.get(ifconf) / Ifreq.BYTES))
                .map(entry -> {
                    MemorySegment ifreq = Struct.zeroed(Ifreq.BYTES);
                    Records.setText(Ifreq.NAME, ifreq, entry.netdev().name());
                    setAddress(ifreq, entry.address());
                    return ifreq;
                })
                .toList());
        if (buffer != 0) {
            memory.copyOut(buffer, MemorySegment.ofArray(all));
        }
        Ifconf.LENGTH.set(ifconf, all.length);
        memory.copyOut(argument, ifconf);
    }

    private void ethtool(NetInterface netdev, long address) {
        int command = EthtoolValue.COMMAND.get(memory.copyIn(address, Integer.BYTES));
        if (netdev.kind() == NetInterface.Kind.LOOPBACK && command != Sockios.ETHTOOL_GLINK) {
            throw Errno.EOPNOTSUPP.because("loopback has no link settings");
        }
        MemorySegment answer = switch (command) {
            case Sockios.ETHTOOL_GLINK -> carrier(netdev);
            case Sockios.ETHTOOL_GSET -> oldSettings(netdev);
            case Sockios.ETHTOOL_GLINKSETTINGS -> settings(netdev, memory.copyIn(address, LinkSettings.BYTES));
            default -> throw Errno.EOPNOTSUPP.because("the ethtool command is not modelled");
        };
        EthtoolValue.COMMAND.set(answer, command);
        memory.copyOut(address, answer);
    }

    private static MemorySegment carrier(NetInterface netdev) {
        MemorySegment value = Struct.zeroed(EthtoolValue.BYTES);
        EthtoolValue.DATA.set(value, netdev.hasCarrier() ? 1 : 0);
        return value;
    }

    private static MemorySegment oldSettings(NetInterface netdev) {
        MemorySegment settings = Struct.zeroed(EthtoolCommand.BYTES);
        EthtoolCommand.SPEED.set(settings, LinkFacts.speed(netdev));
        EthtoolCommand.SPEED_HIGH.set(settings, LinkFacts.speed(netdev) >> Short.SIZE);
        EthtoolCommand.DUPLEX.set(settings, duplex(netdev));
        EthtoolCommand.PORT.set(settings, Sockios.PORT_OTHER);
        return settings;
    }

    /** A caller that has the masks' size wrong is told the right one, negated, and nothing else. */
    private static MemorySegment settings(NetInterface netdev, MemorySegment asked) {
        boolean agreed = LinkSettings.MASK_WORDS.get(asked) == LINK_MODE_WORDS;
        MemorySegment settings = Struct.zeroed(LinkSettings.BYTES + (agreed ? 3 * LINK_MODE_WORDS * Integer.BYTES : 0));
        LinkSettings.MASK_WORDS.set(settings, agreed ? LINK_MODE_WORDS : -LINK_MODE_WORDS);
        if (agreed) {
            LinkSettings.SPEED.set(settings, LinkFacts.speed(netdev));
            LinkSettings.DUPLEX.set(settings, duplex(netdev));
            LinkSettings.PORT.set(settings, Sockios.PORT_OTHER);
        }
        return settings;
    }

    private static int duplex(NetInterface netdev) {
        return netdev.hasCarrier() ? Sockios.DUPLEX_FULL : Sockios.DUPLEX_UNKNOWN;
    }
}
