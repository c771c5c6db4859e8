package io.fauxbric.core.spec;

import io.fauxbric.core.base.IpPrefix;
import java.util.List;

/**
 * One network interface.
 *
 * @param mac 48 bits; unused by IPoIB, whose link address holds the port's GID
 */
public record InterfaceSpec(String name, long mac, int mtu, List<IpPrefix> addresses) {}
