package io.fauxbric.core.facts;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.ClusterBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * All that some recordings tell of a cluster. A reader adds what it sees, without looking for it among what is there:
 * {@link #addTo} finds out which sightings are of one thing.
 */
public final class Survey {
    private static final int MOST_SIGHTINGS = 1_000_000;

    /** @param recorded whether its ports were seen, and not assumed */
    record Wire(PortFacts one, PortFacts other, String place, boolean recorded) {
        Wire reversed() {
            return new Wire(/* one= */ other, /* other= */ one, place, recorded);
        }
    }

    /** A cable whose ports are not known, from a switch down to a host or another switch. */
    record Branch(DeviceFacts parent, Facts child, String place) {}

    final List<HostFacts> hosts = new ArrayList<>();
    final List<DeviceFacts> devices = new ArrayList<>();
    final Map<Integer, DeviceFacts> knownByLid = new LinkedHashMap<>();
    final List<Wire> wires = new ArrayList<>();
    final List<Branch> branches = new ArrayList<>();
    long origin;

    /** A machine, seen at this file and line. */
    public HostFacts host(String place) {
        return add(hosts, new HostFacts(place));
    }

    /** An adapter or a switch, as the fabric shows it. */
    public DeviceFacts device(String place) {
        return add(devices, new DeviceFacts(place));
    }

    /** An adapter, as its host shows it. */
    public DeviceFacts adapter(HostFacts host, String name, String place) {
        DeviceFacts adapter = device(place);
        adapter.set(Fact.IS_SWITCH, false, place);
        adapter.set(Fact.NAME, name, place);
        host.add(adapter);
        return adapter;
    }

    /** Whichever device has this LID. */
    public DeviceFacts deviceAt(int lid, String place) {
        return knownByLid.computeIfAbsent(lid, _ -> new DeviceFacts(place));
    }

    public void cable(PortFacts one, PortFacts other, String place) {
        add(wires, new Wire(one, other, place, true));
    }

    /** Says that a host or a switch hangs from a switch, by any ports. It gives way to recorded cables. */
    public void hang(DeviceFacts parent, Facts child, String place) {
        add(branches, new Branch(parent, child, place));
    }

    /** The GUID of the adapter from which the fabric was explored. Its host becomes the first node. */
    public void seenFrom(long guid) {
        if (origin == 0) {
            origin = guid;
        }
    }

    /**
     * Merges the sightings, completes them from the catalogue and adds them to a cluster. Call it once.
     *
     * @throws InputException with both places, where two recordings disagree
     */
    public Evidence addTo(ClusterBuilder cluster) {
        if (hosts.isEmpty() && devices.isEmpty() && knownByLid.isEmpty()) {
            return new Evidence();
        }
        Merger.merge(this);
        return new Completion(cluster).add(this);
    }

    private static <T> T add(List<T> list, T item) {
        if (list.size() == MOST_SIGHTINGS) {
            throw new InputException("recordings name at most " + MOST_SIGHTINGS + " hosts, devices or cables");
        }
        list.add(item);
        return item;
    }
}
