package io.fauxbric.sysfs;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.HostFacts;
import io.fauxbric.core.facts.Survey;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.PciAddress;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads what a captured tree tells of its machine. */
public final class CapturedNode {
    private static final String HOST_NAME = "([A-Za-z0-9][\\w.-]{0,62})";
    private static final Pattern PCI_ADDRESS = Pattern.compile("\\p{XDigit}{4}:\\p{XDigit}{2}:[01]\\p{XDigit}\\.[0-7]");

    private CapturedNode() {}

    /**
     * Adds the captured machine under its own host name, or as {@code node1} if the capture does not tell it.
     *
     * @param tree files by absolute path, such as {@code /sys/class/infiniband/mlx5_0/fw_ver}
     */
    public static NodeBuilder addTo(ClusterBuilder cluster, Map<String, FileSpec> tree) {
        Survey survey = new Survey();
        read(tree, survey, "the capture");
        return survey.addTo(cluster).nodes().getFirst();
    }

    /** Adds the machine to a survey. Messages call the capture {@code name}. */
    public static HostFacts read(Map<String, FileSpec> tree, Survey survey, String name) {
        Reading root;
        HostFacts host = survey.host(name);
        try {
            root = new Reading(CaptureLayer.of(tree));
            host.set(Fact.CAPTURE, tree, name);
            CapturedMachine.read(root).ifPresent(machine -> host.set(Fact.MACHINE, machine, name));
            host.set(
                    Fact.SUBNETS,
                    ProcNetFiles.subnets(root.text("proc/net/route").orElse("")).toList(),
                    name);
            root.match("proc/sys/kernel/hostname", "^" + HOST_NAME + "$")
                    .or(() -> root.match("proc/hwloc-nofile-info", "(?m)^HostName: " + HOST_NAME + "$"))
                    .ifPresent(found -> host.set(Fact.HOST_NAME, found, name));
            CapturedPort ports = new CapturedPort(root, name);
            for (Reading adapter : adapters(root)) {
                String place = name + ": " + adapter.folder().path();
                DeviceFacts facts = survey.adapter(host, adapter.name(), place);
                readAdapter(adapter, facts, place);
                List<Reading> own = ports(adapter);
                facts.set(Fact.PORT_COUNT, own.size(), place);
                for (int i = 0; i < own.size(); i++) {
                    ports.read(adapter, own.get(i), i + 1, facts.port(i + 1));
                }
            }
        } catch (InputException e) {
            throw e.at(name);
        }
        return host;
    }

    /** In the order in which the kernel found them, where the capture tells it. A dangling link is no adapter. */
    private static List<Reading> adapters(Reading root) {
        return Stream.concat(
                        root.dirs("sys/class/infiniband").stream(),
                        root.dirs("sys/bus/pci/devices").stream()
                                .flatMap(function -> function.dirs("infiniband").stream()))
                .distinct()
                .filter(adapter -> !ports(adapter).isEmpty())
                .sorted(Comparator.comparing(adapter -> adapter.numbered("device/infiniband_verbs", "uverbs").stream()
                        .findFirst()
                        .orElse(Integer.MAX_VALUE)))
                .toList();
    }

    private static List<Reading> ports(Reading adapter) {
        return IntStream.iterate(1, number -> number + 1)
                .mapToObj(number -> adapter.dir("ports/" + number))
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    private static void readAdapter(Reading adapter, DeviceFacts facts, String place) {
        adapter.identifier("node_guid").ifPresent(guid -> facts.set(Fact.NODE_GUID, guid, place));
        adapter.identifier("sys_image_guid").ifPresent(guid -> facts.set(Fact.SYSTEM_GUID, guid, place));
        adapter.text("node_desc").ifPresent(text -> facts.set(Fact.DESCRIPTION, text, place));
        adapter.number("device/numa_node").ifPresent(near -> facts.set(Fact.NUMA_NODE, near, place));
        List<PciAddress> path = Arrays.stream(adapter.folder().path().split("/", -1))
                .filter(PCI_ADDRESS.asMatchPredicate())
                .map(PciAddress::parse)
                .toList();
        if (!path.isEmpty()) {
            facts.set(Fact.PCI_PATH, path, place);
        }
        BiConsumer<String, Attribute<?>> copy = (file, attribute) -> adapter.value(
                        file,
                        text -> checked(
                                attribute,
                                switch (file) {
                                    case "node_type" -> text.split(":", 2)[0];
                                    case "hw_rev" -> text.startsWith("0x") ? text : "0x" + text;
                                    default -> text;
                                }))
                .ifPresent(text -> facts.set(attribute, text, place));
        List.of(Attributes.FW_VER, Attributes.HCA_TYPE, Attributes.BOARD_ID, Attributes.NODE_TYPE)
                .forEach(attribute -> copy.accept(attribute.key(), attribute));
        copy.accept("hw_rev", Attributes.HW_VER);
        copy.accept("device/vendor", Attributes.PCI_VENDOR);
        copy.accept("device/device", Attributes.PCI_DEVICE);
        copy.accept("device/class", Attributes.PCI_CLASS);
    }

    private static String checked(Attribute<?> attribute, String text) {
        attribute.parse(text);
        return text;
    }
}
