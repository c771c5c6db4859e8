package io.fauxbric.core.facts;

import io.fauxbric.core.base.LinkLayer;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Gives port numbers to the cables that a recording tells only by their two devices. */
final class Branches {
    private Branches() {}

    static void number(Survey survey) {
        if (survey.wires.isEmpty()) {
            Map<HostFacts, Deque<PortFacts>> free = new HashMap<>();
            for (Survey.Branch branch : survey.branches) {
                PortFacts below = branch.child() instanceof HostFacts host
                        ? Objects.requireNonNullElseGet(
                                free.computeIfAbsent(host.current(), Branches::usablePorts)
                                        .poll(),
                                () -> assumedAdapter(survey, host.current()).port(1))
                        : nextPort((DeviceFacts) branch.child());
                survey.wires.add(new Survey.Wire(below, nextPort(branch.parent()), branch.place(), false));
            }
            return;
        }
        Set<Facts> planned = new HashSet<>();
        for (Survey.Branch branch : survey.branches) {
            planned.add(branch.parent().current());
            if (branch.child() instanceof HostFacts host
                    && host.current().devices().isEmpty()) {
                assumedAdapter(survey, host.current());
            }
        }
        survey.devices.removeIf(planned::contains);
    }

    private static Deque<PortFacts> usablePorts(HostFacts host) {
        return host.devices().stream()
                .flatMap(device -> device.ports().values().stream())
                .filter(port -> !port.get(Fact.LINK_LAYER).equals(Optional.of(LinkLayer.ETHERNET)))
                .sorted(Comparator.comparing(PortFacts::isDown))
                .collect(Collectors.toCollection(ArrayDeque::new));
    }

    private static DeviceFacts assumedAdapter(Survey survey, HostFacts host) {
        DeviceFacts adapter = survey.device(host.place());
        host.add(adapter);
        return adapter;
    }

    private static PortFacts nextPort(DeviceFacts sighting) {
        DeviceFacts device = sighting.current();
        return Completion.blame(
                device,
                () -> device.port(device.ports().isEmpty() ? 1 : device.ports().lastKey() + 1));
    }
}
