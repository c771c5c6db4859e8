package io.fauxbric.sysfs;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;

/** The RDMA character devices' numbers and ABI versions, from {@code uverbs_main.c}, {@code user_mad.c} and {@code ucma.c}. */
public final class DeviceNumbers {
    /** {@code IB_USER_VERBS_ABI_VERSION}. */
    public static final int VERBS_ABI = 6;
    /** {@code RXE_UVERBS_ABI_VERSION}: the stock rxe provider drives every adapter. */
    public static final int DRIVER_ABI = 2;
    /** {@code IB_USER_MAD_ABI_VERSION}. */
    public static final int MAD_ABI = 5;
    /** {@code RDMA_USER_CM_ABI_VERSION}. */
    public static final int RDMA_CM_ABI = 4;

    public static final Entry.CharDevice RDMA_CM = new Entry.CharDevice(0666, 10, 124);

    private static final int MAJOR = 231;
    private static final int UVERBS_BASE_MINOR = 192;
    private static final int FIXED_UVERBS = 32;
    private static final int FIXED_UMADS = 64;
    /** {@code RDMA_MAX_PORTS} less the fixed minors. */
    private static final int DYNAMIC_UMADS = 8192 - FIXED_UMADS;
    // The kernel picks these two at boot, from 254 down.
    private static final int DYNAMIC_UVERBS_MAJOR = 238;
    private static final int DYNAMIC_MAD_MAJOR = 237;

    private DeviceNumbers() {}

    /** {@code uverbsN}, where N is {@link Adapter#index()}. */
    public static Entry.CharDevice uverbs(int index) {
        return index < FIXED_UVERBS
                ? new Entry.CharDevice(0666, MAJOR, UVERBS_BASE_MINOR + index)
                : new Entry.CharDevice(0666, DYNAMIC_UVERBS_MAJOR, index - FIXED_UVERBS);
    }

    /** {@code umadN}, where N is {@link AdapterPort#index()}. */
    public static Entry.CharDevice umad(int index) {
        return mad(index, 0, 0);
    }

    /** {@code issmN}, where N is {@link AdapterPort#index()}. */
    public static Entry.CharDevice issm(int index) {
        return mad(index, FIXED_UMADS, DYNAMIC_UMADS);
    }

    /** Whether a port has a {@code umadN}: InfiniBand, Omni-Path and RoCE ports do. */
    public static boolean hasUmad(AdapterPort port) {
        Protocol protocol = port.device().model().get(Attributes.PROTOCOL);
        return protocol == Protocol.IB || protocol == Protocol.OPA;
    }

    /** Whether a port has an {@code issmN}: those on which a subnet manager can run. */
    public static boolean hasIssm(AdapterPort port) {
        return hasUmad(port) && port.linkLayer() == LinkLayer.INFINIBAND;
    }

    private static Entry.CharDevice mad(int index, int fixedBase, int dynamicBase) {
        return index < FIXED_UMADS
                ? new Entry.CharDevice(0666, MAJOR, fixedBase + index)
                : new Entry.CharDevice(0666, DYNAMIC_MAD_MAJOR, dynamicBase + index - FIXED_UMADS);
    }
}
