package io.fauxbric.core;

import io.fauxbric.core.spec.SwitchSpec;
import java.util.List;
import java.util.stream.IntStream;

/** A running switch. */
public final class Switch implements Device {
    private final SwitchSpec spec;
    private final List<SwitchPort> ports;

    Switch(Cluster cluster, SwitchSpec spec) {
        this.spec = spec;
        this.ports = IntStream.rangeClosed(1, spec.ports())
                .mapToObj(number -> new SwitchPort(cluster, this, number, spec))
                .toList();
    }

    public SwitchSpec spec() {
        return spec;
    }

    @Override
    public String path() {
        return spec.name();
    }

    @Override
    public List<SwitchPort> ports() {
        return ports;
    }

    @Override
    public boolean isPresent() {
        return true;
    }
}
