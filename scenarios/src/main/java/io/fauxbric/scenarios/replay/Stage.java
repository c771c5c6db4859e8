package io.fauxbric.scenarios.replay;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.core.Device;
import io.fauxbric.core.Port;
import io.fauxbric.core.PortState;
import io.fauxbric.core.Switch;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Action;
import io.fauxbric.core.event.FabricAction;
import io.fauxbric.core.spec.ClusterSpec;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A throwaway cluster on which sightings are acted out in order, so that what two logs both tell happens once. */
final class Stage {
    /** The time of what was already so when the logs began. */
    private static final long BEFORE = -1;

    /** How long after a switch's trap opensm may name the port. */
    private static final long SWEEP_NANOS = Duration.ofMinutes(1).toNanos();

    record Step(long nanos, Action action) {}

    record Remark(long nanos, String place, String why) {}

    private final Cluster cluster;
    private final Parts parts;
    private final List<Step> steps = new ArrayList<>();
    private final List<Remark> remarks = new ArrayList<>();
    private final Map<Port, Boolean> plugged = new HashMap<>();
    private final Map<String, Deque<Remark>> traps = new HashMap<>();
    private long now;
    private String place = "";

    Stage(ClusterSpec spec, Optional<String> usualNode) {
        cluster = new Cluster(spec);
        parts = new Parts(cluster, usualNode);
    }

    void play(Sighting sighting, long nanos) {
        now = nanos;
        place = sighting.place();
        try {
            sighting.placing().accept(this);
        } catch (InputException e) {
            remarks.add(new Remark(now, place, String.valueOf(e.getMessage())));
        }
    }

    List<Step> steps() {
        return steps.stream().sorted(Comparator.comparingLong(Step::nanos)).toList();
    }

    /** What could not be placed, in order of time. */
    List<Remark> remarks() {
        return Stream.concat(remarks.stream(), traps.values().stream().flatMap(Deque::stream))
                .sorted(Comparator.comparingLong(Remark::nanos).thenComparing(Remark::place))
                .toList();
    }

    Parts parts() {
        return parts;
    }

    void act(Action action) {
        action.apply(cluster);
        steps.add(new Step(now, action));
    }

    /** Acts before the logs' first moment. */
    void actFirst(Action action) {
        action.apply(cluster);
        steps.add(new Step(BEFORE, action));
    }

    void count(Port port, Counter counter, long amount) {
        act(new FabricAction.AddToCounter(port.name(), counter, amount));
    }

    void link(Port port, boolean up) {
        Port peer = port.peer();
        if (peer == null) {
            throw new InputException(port + " has no cable in this fabric");
        }
        if (plugged.getOrDefault(port, !startsDown(port) && !startsDown(peer)) != up) {
            act(new Action.Link(port.name(), up));
            explain(port.device());
            explain(peer.device());
        }
        plugged.put(port, up);
        plugged.put(peer, up);
    }

    /** For a line that also tells that the link was down, which the fabric's recording need not. */
    void upFromDown(Port port) {
        if (!plugged.containsKey(port) && port.hasLink()) {
            actFirst(new Action.Link(port.name(), false));
            plugged.put(port, false);
        }
        link(port, true);
    }

    void power(Switch device, boolean up) {
        if (device.hasPower() != up) {
            act(new FabricAction.SwitchPower(device.path(), up));
            device.ports().stream()
                    .flatMap(port -> Stream.ofNullable(port.peer()))
                    .forEach(peer -> explain(peer.device()));
        }
    }

    /** A trap names no port. It is reported unless a later line places a change on that switch. */
    void expectChangeAt(Device device) {
        traps.computeIfAbsent(device.path(), _ -> new ArrayDeque<>())
                .add(new Remark(now, place, "a link of " + device.path() + " changed, and the log does not say which"));
    }

    private void explain(Device device) {
        Deque<Remark> open = traps.get(device.path());
        if (open != null && !open.isEmpty() && now - open.getLast().nanos <= SWEEP_NANOS) {
            open.removeLast();
        }
    }

    private static boolean startsDown(Port port) {
        return port instanceof AdapterPort end && end.spec().state() == PortState.DOWN;
    }
}
