package io.fauxbric.core;

import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.spec.AdapterSpec;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;

/** A running RDMA adapter. */
public final class Adapter implements Device {
    /** What a driver reports to the users of an adapter. */
    public enum Change {
        PORT_ACTIVE,
        PORT_ERROR,
        GID_CHANGE,
        LID_CHANGE,
        PKEY_CHANGE,
        SM_CHANGE,
        CLIENT_REREGISTER,
        REMOVED
    }

    /** Hears of changes, with the cluster's lock held. */
    public interface Listener {
        /** {@code port} is 0 for a change of the whole adapter. */
        void changed(Change change, int port);
    }

    private final Node node;
    private final AdapterSpec spec;
    private final int index;
    private final List<AdapterPort> ports;
    private final List<Listener> listeners = new CopyOnWriteArrayList<>();
    private boolean present = true;

    Adapter(Node node, AdapterSpec spec, int index, int firstPortIndex) {
        this.node = node;
        this.spec = spec;
        this.index = index;

        this.ports = IntStream.range(0, spec.ports().size())
                .mapToObj(i -> new AdapterPort(
                        this, i + 1, firstPortIndex + i, spec.ports().get(i)))
                .toList();
    }

    public Node node() {
        return node;
    }

    public AdapterSpec spec() {
        return spec;
    }

    public AdapterModel model() {
        return spec.model();
    }

    public String name() {
        return spec.name();
    }

    /** Its place among the node's adapters, from 0: the N of {@code uverbsN}. */
    public int index() {
        return index;
    }

    @Override
    public String path() {
        return node.name() + "/" + spec.name();
    }

    @Override
    public List<AdapterPort> ports() {
        return ports;
    }

    @Override
    public AdapterPort port(int number) {
        return (AdapterPort) Device.super.port(number);
    }

    @Override
    public String description() {
        return spec.description();
    }

    @Override
    public boolean hasPower() {
        return present && node.hasPower();
    }

    public boolean isPresent() {
        return present;
    }

    /** Takes the adapter out of its node, as a hot unplug or unloading its driver does. */
    public void remove() {
        if (present) {
            Port.changeLinks(ports, () -> present = false);
            node.layoutChanged();
            report(Change.REMOVED, 0);
        }
    }

    public void addListener(Listener listener) {
        listeners.add(listener);
    }

    public void removeListener(Listener listener) {
        listeners.remove(listener);
    }

    void report(Change change, int port) {
        listeners.forEach(listener -> listener.changed(change, port));
    }

    @Override
    public String toString() {
        return path();
    }
}
