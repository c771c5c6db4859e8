package io.fauxbric.core.spec;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;

/** One switch, with external ports numbered from 1. */
public record SwitchSpec(String name, LinkLayer linkLayer, int ports, LinkRate rate, long guid, int lid) {}
