package io.fauxbric.verbs.device;

import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.verbs.AddressHandle;
import java.util.List;

/** A modelled address handle. */
public final class SimAh extends Resource implements AddressHandle {
    final SimPd pd;
    final Path path;

    SimAh(SimPd pd, Path path) {
        super(pd.context, Attributes.MAX_AH, 0, List.of(pd));
        this.pd = pd;
        this.path = path;
    }

    @Override
    void release() {}
}
