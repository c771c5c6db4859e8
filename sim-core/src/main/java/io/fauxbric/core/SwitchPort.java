package io.fauxbric.core;

import io.fauxbric.core.spec.SwitchSpec;

/** An external port of a switch. */
public final class SwitchPort extends Port {
    private final Switch owner;

    SwitchPort(Cluster cluster, Switch owner, int number, SwitchSpec spec) {
        super(cluster, number, spec.linkLayer(), spec.rate(), true);
        this.owner = owner;
    }

    @Override
    public Switch device() {
        return owner;
    }

    @Override
    void stateChanged() {}
}
