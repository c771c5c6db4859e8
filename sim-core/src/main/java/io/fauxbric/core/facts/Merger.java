package io.fauxbric.core.facts;

import io.fauxbric.core.HostNames;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.Attributes;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes one host of all sightings of a host, and likewise one device, and gives every adapter a host. */
final class Merger {
    /** The device id of the adapter that is built into a Quantum switch. */
    private static final int AGGREGATION_NODE = 0xcf09;

    private final Survey survey;
    private final Map<String, HostFacts> hostsByName = new HashMap<>();

    private Merger(Survey survey) {
        this.survey = survey;
    }

    static void merge(Survey survey) {
        Merger merger = new Merger(survey);
        merger.byGuid();
        merger.byHostName();
        merger.byLid();
        merger.byDescription();
        merger.byDeviceName();
        merger.order();
    }

    private void byGuid() {
        Set<Long> shared = sharedGuids();
        List<List<Object>> keys = survey.devices.stream()
                .map(device -> Stream.concat(device.guids(), device.aliases().stream())
                        .filter(key -> !(key instanceof Long guid && (guid == 0 || shared.contains(guid))))
                        .toList())
                .toList();
        Map<Object, DeviceFacts> owners = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            DeviceFacts device = survey.devices.get(i);
            for (Object key : keys.get(i)) {
                owners.computeIfAbsent(key, _ -> device).current().absorb(device.current());
            }
        }
        dropMerged();
    }

    /** A GUID that several of one host's devices show, as usNIC's do, identifies none. */
    private Set<Long> sharedGuids() {
        Set<Long> shared = new HashSet<>();
        for (HostFacts host : survey.hosts) {
            Set<Long> seen = new HashSet<>();
            host.devices().stream()
                    .flatMap(device -> device.guids().distinct())
                    .filter(guid -> !seen.add(guid))
                    .forEach(shared::add);
        }
        return shared;
    }

    private void byHostName() {
        for (HostFacts host : survey.hosts) {
            host.get(Fact.HOST_NAME)
                    .map(HostNames::shortName)
                    .filter(name -> !name.equals("localhost"))
                    .ifPresent(name -> join(name, host));
        }
        dropMerged();
    }

    private void join(String name, HostFacts host) {
        hostsByName.computeIfAbsent(name, _ -> host).current().absorb(host.current());
    }

    private void byLid() {
        if (survey.knownByLid.isEmpty()) {
            return;
        }
        Map<Integer, Set<DeviceFacts>> owners = new HashMap<>();
        for (DeviceFacts device : survey.devices) {
            device.ports()
                    .values()
                    .forEach(port -> port.lid()
                            .ifPresent(lid -> owners.computeIfAbsent(lid, _ -> new LinkedHashSet<>())
                                    .add(device)));
        }
        survey.knownByLid.forEach((lid, device) -> {
            Set<DeviceFacts> found = owners.getOrDefault(lid, Set.of());
            if (found.size() > 1) {
                throw new InputException(
                                "LID " + lid + " is that of " + found.size() + " devices, on different subnets")
                        .at(device.place());
            }
            found.stream().findFirst().ifPresentOrElse(owner -> owner.absorb(device), () -> survey.devices.add(device));
        });
    }

    /** Descriptions repeat where hosts keep a default name, so a second "ubuntu mlx5_0" is on a second host. */
    private void byDescription() {
        Map<String, Integer> repeats = new HashMap<>();
        Map<Long, HostFacts> cards = new HashMap<>();
        for (DeviceFacts device : survey.devices) {
            if (device.isSwitch()) {
                continue;
            }
            String description = device.get(Fact.DESCRIPTION).orElse("");
            Optional<String> name = Descriptions.hostName(description);
            if (device.host().isEmpty()) {
                Optional<Long> card = device.get(Fact.SYSTEM_GUID).filter(guid -> guid != 0 && name.isEmpty());
                card.map(guid -> cards.computeIfAbsent(guid, _ -> survey.host(device.place())))
                        .orElseGet(() -> survey.host(device.place()))
                        .add(device);
            }
            HostFacts host = device.host().orElseThrow();
            if (name.isPresent()) {
                int repeat = repeats.merge(description.strip(), 1, Integer::sum);
                if (host.name().isEmpty()) {
                    host.suggestName(name.get());
                    join(HostNames.shortName(name.get()) + (repeat == 1 ? "" : "#" + repeat), host);
                }
            }
        }
        dropMerged();
    }

    private void byDeviceName() {
        for (HostFacts host : survey.hosts) {
            Map<String, DeviceFacts> named = new HashMap<>();
            for (DeviceFacts device : host.devices()) {
                device.get(Fact.NAME)
                        .ifPresent(
                                name -> named.computeIfAbsent(name, _ -> device).absorb(device));
            }
            for (DeviceFacts device : host.devices()) {
                device.get(Fact.DESCRIPTION)
                        .flatMap(Descriptions::deviceName)
                        .filter(_ -> device.get(Fact.NAME).isEmpty())
                        .map(named::get)
                        .filter(other -> other.guids().findAny().isEmpty())
                        .ifPresent(other -> other.absorb(device));
            }
        }
        dropMerged();
    }

    private void order() {
        Map<HostFacts, Integer> ranks = new HashMap<>();
        for (HostFacts host : survey.hosts) {
            List<DeviceFacts> devices = host.devices();
            if (devices.stream().anyMatch(Merger::isAggregationNode)) {
                host.suggestName("aggregation");
                ranks.put(host, 1);
            } else if (devices.stream().flatMap(DeviceFacts::guids).anyMatch(guid -> guid == survey.origin)) {
                ranks.put(host, -1);
            }
        }
        survey.hosts.sort(Comparator.comparing(host -> ranks.getOrDefault(host, 0)));
    }

    private static boolean isAggregationNode(DeviceFacts device) {
        return device.get(Attributes.PCI_DEVICE).equals(Optional.of(AGGREGATION_NODE))
                || device.get(Fact.DESCRIPTION).orElse("").endsWith("Aggregation Node");
    }

    private void dropMerged() {
        survey.devices.removeIf(device -> !device.current().equals(device));
        survey.hosts.removeIf(host -> !host.current().equals(host));
    }
}
