package io.fauxbric.verbs;

import io.fauxbric.core.base.Gid;
import java.util.Optional;

/**
 * How to reach a port: {@code struct ibv_ah_attr}.
 *
 * @param port the local port
 * @param global the global route, which RoCE always needs
 */
public record Address(
        int port, int lid, int serviceLevel, int sourcePathBits, int staticRate, Optional<GlobalRoute> global) {
    public static final Address NONE = lid(0, 0);

    public record GlobalRoute(Gid destination, int sourceGidIndex, int hopLimit, int trafficClass, int flowLabel) {}

    public static Address lid(int port, int lid) {
        return new Address(port, lid, 0, 0, 0, Optional.empty());
    }

    /** {@code lid} is 0 on RoCE. */
    public static Address gid(int port, int lid, Gid destination, int sourceGidIndex) {
        return new Address(port, lid, 0, 0, 0, Optional.of(new GlobalRoute(destination, sourceGidIndex, 64, 0, 0)));
    }
}
