package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.HostFacts;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import io.fauxbric.core.spec.PciAddress;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads a host and its adapters from an hwloc topology of version 1, 2 or 3. */
final class HwlocHost {
    private static final Pattern PCI_TYPE = Pattern.compile("(\\p{XDigit}{4}) \\[(\\p{XDigit}{4}):(\\p{XDigit}{4})].*");
    private static final Pattern PORT_INFO = Pattern.compile("Port(\\d{1,3})(State|LID|LMC|GID(\\d{1,4}))");
    private static final Pattern MAC = Pattern.compile("\\p{XDigit}{2}(?::\\p{XDigit}{2}){5}");
    private static final int IPOIB_ADDRESS_LENGTH = 20 * 3 - 1;
    // An OS device's type is a code in versions 1 and 2, and a set of bits in version 3.
    private static final int NETWORK = 2;
    private static final int OPENFABRICS = 3;
    private static final int NETWORK_BIT = 1 << 4;
    private static final int OPENFABRICS_BIT = 1 << 5;

    private final Survey survey;
    private final HostFacts host;
    private final HwlocMachine machine;
    private final boolean typesAreBits;

    private HwlocHost(Survey survey, XmlElement topology, XmlElement root) {
        this.survey = survey;
        this.host = survey.host(topology.place());
        this.machine = new HwlocMachine(root);
        this.typesAreBits = topology.read("version", text -> Numbers.inRange(text.split("\\.", 2)[0], 1, 3))
                        .orElse(1)
                == 3;
    }

    static void read(XmlElement topology, Survey survey) {
        XmlElement root = topology.children("object")
                .findFirst()
                .orElseThrow(() -> new InputException("the topology is empty").at(topology.place()));
        HwlocHost reader = new HwlocHost(survey, topology, root);
        reader.host.set(Fact.MACHINE, reader.machine.machine(), root.place());
        // Version 3 moves the host name from the machine to the topology.
        Stream.of(root, topology)
                .flatMap(element -> info(element, "HostName").stream())
                .findFirst()
                .ifPresent(name -> reader.host.set(Fact.HOST_NAME, name, root.place()));
        reader.walk(root, root, List.of());
    }

    private void walk(XmlElement object, XmlElement processors, List<PciAddress> above) {
        List<PciAddress> path = Stream.concat(above.stream(), object.read("pci_busid", PciAddress::parse).stream())
                .toList();
        XmlElement near = object.attributes().containsKey("cpuset") ? object : processors;
        object.children("object").forEach(child -> {
            if (kind(child) == OPENFABRICS) {
                DeviceFacts adapter = survey.adapter(host, child.get("name"), child.place());
                adapter.set(Fact.NUMA_NODE, machine.nodeOf(near), child.place());
                readFunction(adapter, object, path);
                child.children("info")
                        .forEach(info ->
                                info.read("value", value -> readInfo(adapter, info.get("name"), value, info.place())));
                if (object.attributes().containsKey("pci_busid")) {
                    readInterfaces(adapter, child, object);
                }
            }
            walk(child, near, path);
        });
    }

    private int kind(XmlElement object) {
        int type = object.read("osdev_type", Values::code).orElse(0);
        if (!typesAreBits) {
            return type;
        }
        return (type & OPENFABRICS_BIT) != 0 ? OPENFABRICS : (type & NETWORK_BIT) != 0 ? NETWORK : 0;
    }

    private static void readFunction(DeviceFacts adapter, XmlElement function, List<PciAddress> path) {
        Matcher type = PCI_TYPE.matcher(function.get("pci_type"));
        if (type.matches()) {
            adapter.set(Fact.PCI_PATH, path, function.place());
            adapter.set(Attributes.PCI_CLASS, "0x" + type.group(1) + "00", function.place());
            adapter.set(Attributes.PCI_VENDOR, "0x" + type.group(2), function.place());
            adapter.set(Attributes.PCI_DEVICE, "0x" + type.group(3), function.place());
        }
    }

    private static DeviceFacts readInfo(DeviceFacts adapter, String name, String value, String place) {
        Matcher ofPort = PORT_INFO.matcher(name);
        if (name.equals("NodeGUID") || name.equals("SysImageGUID")) {
            adapter.set(name.equals("NodeGUID") ? Fact.NODE_GUID : Fact.SYSTEM_GUID, Values.guid(value), place);
        } else if (ofPort.matches()) {
            PortFacts port = adapter.port(Values.port(ofPort.group(1)));
            switch (ofPort.group(2)) {
                case "State" -> port.state(Values.code(value), place);
                case "LID" -> port.set(Fact.LID, Values.lid(value), place);
                case "LMC" -> port.set(Fact.LMC, Values.code(value), place);
                default -> port.gid(Values.code(ofPort.group(3)), Gid.parse(value), Optional.empty(), place);
            }
        }
        return adapter;
    }

    /** hwloc does not give the link layer, but an interface's address shows it. Of a port's interfaces, the first counts. */
    private void readInterfaces(DeviceFacts adapter, XmlElement device, XmlElement function) {
        for (XmlElement netdev : function.children("object")
                .filter(child -> kind(child) == NETWORK)
                .sorted(Comparator.comparingInt(child -> child.get("name").length()))
                .toList()) {
            String number = info(netdev, "Port").orElse("1");
            String address = info(netdev, "Address").orElse("");
            if (info(device, "Port" + number + "State").isEmpty() || !number.matches("\\d")) {
                continue;
            }
            PortFacts port = adapter.port(Values.port(number));
            if (port.get(Fact.NETDEV).isEmpty()) {
                port.set(Fact.NETDEV, netdev.get("name"), netdev.place());
                if (MAC.matcher(address).matches()) {
                    port.set(Fact.LINK_LAYER, LinkLayer.ETHERNET, netdev.place());
                    port.set(Fact.MAC, Values.guid(address.replace(":", "")), netdev.place());
                } else if (address.length() == IPOIB_ADDRESS_LENGTH) {
                    port.set(Fact.LINK_LAYER, LinkLayer.INFINIBAND, netdev.place());
                }
            }
        }
    }

    private static Optional<String> info(XmlElement object, String name) {
        return object.children("info")
                .filter(info -> info.get("name").equals(name))
                .map(info -> info.get("value"))
                .findFirst();
    }
}
