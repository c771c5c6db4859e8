package io.fauxbric.bridge.abi;

/** From {@code rdma/rdma_netlink.h}, less the prefix {@code RDMA_NLDEV_}. */
public final class Nldev {
    /** A message's type is this plus its command: {@code RDMA_NL_GET_TYPE(RDMA_NL_NLDEV, 0)}. */
    public static final int TYPE_BASE = 5 << 10;

    public static final int CMD_GET = 1;
    public static final int CMD_PORT_GET = 5;
    public static final int CMD_SYS_GET = 6;
    public static final int CMD_GET_CHARDEV = 15;

    public static final int ATTR_DEV_INDEX = 1;
    public static final int ATTR_DEV_NAME = 2;
    public static final int ATTR_PORT_INDEX = 3;
    public static final int ATTR_CAP_FLAGS = 4;
    public static final int ATTR_FW_VERSION = 5;
    public static final int ATTR_NODE_GUID = 6;
    public static final int ATTR_SYS_IMAGE_GUID = 7;
    public static final int ATTR_SUBNET_PREFIX = 8;
    public static final int ATTR_LID = 9;
    public static final int ATTR_SM_LID = 10;
    public static final int ATTR_LMC = 11;
    public static final int ATTR_PORT_STATE = 12;
    public static final int ATTR_PORT_PHYS_STATE = 13;
    public static final int ATTR_DEV_NODE_TYPE = 14;
    public static final int ATTR_NDEV_INDEX = 50;
    public static final int ATTR_NDEV_NAME = 51;
    public static final int SYS_ATTR_NETNS_MODE = 66;
    public static final int ATTR_DEV_PROTOCOL = 67;
    public static final int ATTR_CHARDEV_TYPE = 69;
    public static final int ATTR_CHARDEV_NAME = 70;
    public static final int ATTR_CHARDEV_ABI = 71;
    public static final int ATTR_CHARDEV = 72;
    public static final int ATTR_UVERBS_DRIVER_ID = 73;
    public static final int SYS_ATTR_COPY_ON_FORK = 93;

    private Nldev() {}
}
