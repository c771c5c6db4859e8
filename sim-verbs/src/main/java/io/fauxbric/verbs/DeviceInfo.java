package io.fauxbric.verbs;

/** An adapter's identity and its main limits, named as in {@code ibv_device_attr}. */
public record DeviceInfo(
        long nodeGuid,
        int vendorId,
        int vendorPartId,
        int ports,
        long capabilityFlags,
        int maxQp,
        int maxQpWr,
        int maxSge,
        int maxCqe,
        int maxQpRdAtom,
        int maxQpInitRdAtom,
        int maxMw,
        int maxSrq,
        int maxSrqWr,
        int maxSrqSge,
        boolean atomics) {}
