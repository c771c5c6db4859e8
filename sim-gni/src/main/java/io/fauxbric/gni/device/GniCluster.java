package io.fauxbric.gni.device;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.Node;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.gni.ReturnCode;
import io.fauxbric.gni.Ugni;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/** The Cray NICs of one cluster, each made on first use. */
public final class GniCluster {
    private final Cluster cluster;
    private final Flights flights;
    private final SplittableRandom chance;
    private final Map<Adapter, NicDevice> devices = new HashMap<>();
    private final Map<Integer, String> pathsByAddress = new HashMap<>();

    public GniCluster(Cluster cluster) {
        this(cluster, Runnable::run);
    }

    /** {@code aroundLanding} is given each arrival of a request or an answer to run, since they happen between calls. */
    public GniCluster(Cluster cluster, Consumer<Runnable> aroundLanding) {
        this.cluster = cluster;
        this.flights = new Flights(cluster, aroundLanding);
        this.chance = cluster.faults().chance("adaptive routing");
    }

    /** Starts a process on a node, for Java code. Each call gives one with an address space of its own. */
    public Ugni open(String node) {
        return new InProcessUgni(deviceOf(cluster.node(node)), new InProcessDoor());
    }

    /** Fails with {@code ERROR_RESOURCE} on a node that has no Cray NIC. */
    public SimUgni open(Node node, Door door) {
        return new SimUgni(deviceOf(node), door);
    }

    /** On real time, lands whatever is under way; a door calls it when a program looks for results. May let go of the lock. */
    public void settle() {
        flights.settle();
    }

    /** On real time, sees to it that what is under way lands if no program looks; a door calls it after each call. */
    public void settleSoon() {
        flights.settleSoon();
    }

    Cluster cluster() {
        return cluster;
    }

    Flights flights() {
        return flights;
    }

    SplittableRandom chance() {
        return chance;
    }

    Optional<NicDevice> find(int address) {
        if (pathsByAddress.isEmpty()) {
            for (NodeSpec node : cluster.spec().nodes()) {
                node.adapters().stream()
                        .filter(adapter -> adapter.model().isCray())
                        .forEach(adapter ->
                                pathsByAddress.put(adapter.nicAddress(), node.name() + "/" + adapter.name()));
            }
        }
        return Optional.ofNullable(pathsByAddress.get(address))
                .map(cluster::adapter)
                .map(this::device);
    }

    private NicDevice deviceOf(Node node) {
        return device(node.crayNic()
                .orElseThrow(() -> ReturnCode.ERROR_RESOURCE.because(node + " has no Gemini or Aries NIC")));
    }

    private NicDevice device(Adapter adapter) {
        return devices.computeIfAbsent(adapter, _ -> new NicDevice(this, adapter));
    }
}
