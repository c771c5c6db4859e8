package io.fauxbric.verbs.cm;

import io.fauxbric.core.base.Gid;

/** A path between two ports (IBA 15.2.5.16). The MTU, the rate and the packet lifetime are in the record's own codes. */
public record PathRecord(
        long serviceId,
        Gid source,
        Gid destination,
        int sourceLid,
        int destinationLid,
        int flowLabel,
        int hopLimit,
        int trafficClass,
        int pkey,
        int serviceLevel,
        int mtu,
        int rate,
        int packetLifetime) {
    /** The same path from its other end. */
    PathRecord reversed(int lifetime) {
        return new PathRecord(
                serviceId,
                destination,
                source,
                destinationLid,
                sourceLid,
                flowLabel,
                hopLimit,
                trafficClass,
                pkey,
                serviceLevel,
                mtu,
                rate,
                lifetime);
    }
}
