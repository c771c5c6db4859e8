package io.fauxbric.bridge.netlink;

import io.fauxbric.bridge.abi.Nldev;
import io.fauxbric.bridge.abi.Rxe;
import io.fauxbric.bridge.abi.Stat;
import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.NetInterface;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.sysfs.DeviceNumbers;
import io.fauxbric.sysfs.Entry;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.Predicate;

/** {@code NETLINK_RDMA}: a node's adapters, ports and character devices, as the kernel's {@code nldev.c} reports them. */
final class RdmaFamily implements Family {
    @Override
    public Optional<List<Message>> dump(Node node, Request request) {
        return switch (request.type() - Nldev.TYPE_BASE) {
            case Nldev.CMD_GET ->
                Optional.of(node.adapters().stream().map(RdmaFamily::device).toList());
            case Nldev.CMD_PORT_GET ->
                Optional.of(adapter(node, request.attributes(0)).ports().stream()
                        .map(port -> port(Nldev.CMD_PORT_GET, port))
                        .toList());
            default -> Optional.empty();
        };
    }

    @Override
    public Message get(Node node, Request request) {
        Request.Fields fields = request.attributes(0);
        return switch (request.type() - Nldev.TYPE_BASE) {
            case Nldev.CMD_GET -> device(adapter(node, fields));
            // The kernel, too, answers for one port under the device's command.
            case Nldev.CMD_PORT_GET -> port(Nldev.CMD_GET, port(node, fields));
            case Nldev.CMD_SYS_GET ->
                message(Nldev.CMD_SYS_GET).u8(Nldev.SYS_ATTR_NETNS_MODE, 1).u8(Nldev.SYS_ATTR_COPY_ON_FORK, 1);
            case Nldev.CMD_GET_CHARDEV -> charDevice(node, fields);
            default -> throw Errno.EINVAL.because("the command is not modelled");
        };
    }

    private static Adapter adapter(Node node, Request.Fields fields) {
        int index = fields.u32(Nldev.ATTR_DEV_INDEX).orElse(-1);
        return node.adapters().stream()
                .filter(adapter -> adapter.index() == index)
                .findFirst()
                .orElseThrow(() -> Errno.EINVAL.because("no such device"));
    }

    private static AdapterPort port(Node node, Request.Fields fields) {
        int number = fields.u32(Nldev.ATTR_PORT_INDEX).orElse(-1);
        return adapter(node, fields).ports().stream()
                .filter(port -> port.number() == number)
                .findFirst()
                .orElseThrow(() -> Errno.EINVAL.because("no such port"));
    }

    private static Message message(int command) {
        return new Message(Nldev.TYPE_BASE + command);
    }

    private static Message message(int command, Adapter adapter) {
        return message(command).u32(Nldev.ATTR_DEV_INDEX, adapter.index()).text(Nldev.ATTR_DEV_NAME, adapter.name());
    }

    private static Message device(Adapter adapter) {
        AdapterModel model = adapter.model();
        Message message = message(Nldev.CMD_GET, adapter)
                .u32(Nldev.ATTR_PORT_INDEX, adapter.ports().size())
                .u64(Nldev.ATTR_CAP_FLAGS, model.get(Attributes.DEVICE_CAP_FLAGS));
        if (!model.get(Attributes.FW_VER).isEmpty()) {
            message.text(Nldev.ATTR_FW_VERSION, model.get(Attributes.FW_VER));
        }
        message.u64(Nldev.ATTR_NODE_GUID, adapter.spec().nodeGuid())
                .u64(Nldev.ATTR_SYS_IMAGE_GUID, adapter.spec().systemImageGuid())
                .u8(Nldev.ATTR_DEV_NODE_TYPE, model.get(Attributes.NODE_TYPE));
        String protocol = protocol(adapter.port(1));
        return protocol.isEmpty() ? message : message.text(Nldev.ATTR_DEV_PROTOCOL, protocol);
    }

    private static String protocol(AdapterPort port) {
        return switch (port.device().model().get(Attributes.PROTOCOL)) {
            case IB -> port.isRoce() ? "roce" : "ib";
            case OPA -> "opa";
            case IWARP -> "iw";
            case VENDOR, GEMINI, ARIES -> "";
        };
    }

    private static Message port(int command, AdapterPort port) {
        Message message = message(command, port.device()).u32(Nldev.ATTR_PORT_INDEX, port.number());
        if (port.linkLayer() == LinkLayer.INFINIBAND) {
            message.u64(Nldev.ATTR_CAP_FLAGS, port.capabilityMask())
                    .u64(Nldev.ATTR_SUBNET_PREFIX, port.gidPrefix())
                    .u32(Nldev.ATTR_LID, port.lid())
                    .u32(Nldev.ATTR_SM_LID, port.smLid())
                    .u8(Nldev.ATTR_LMC, port.lmc());
        }
        message.u8(Nldev.ATTR_PORT_STATE, port.state().code())
                .u8(Nldev.ATTR_PORT_PHYS_STATE, port.physicalState().code());
        port.netdev()
                .filter(netdev -> netdev.kind() == NetInterface.Kind.ETHERNET)
                .ifPresent(netdev ->
                        message.u32(Nldev.ATTR_NDEV_INDEX, netdev.index()).text(Nldev.ATTR_NDEV_NAME, netdev.name()));
        return message;
    }

    private static Message charDevice(Node node, Request.Fields fields) {
        String type =
                fields.text(Nldev.ATTR_CHARDEV_TYPE).orElseThrow(() -> Errno.EINVAL.because("no kind of device named"));
        boolean global = fields.u32(Nldev.ATTR_DEV_INDEX).isEmpty();
        if (global != type.equals("rdma_cm")) {
            throw Errno.ENOENT.because("rdma_cm alone belongs to no adapter");
        }
        return switch (type) {
            case "rdma_cm" -> charDevice(type, DeviceNumbers.RDMA_CM, DeviceNumbers.RDMA_CM_ABI);
            case "uverbs" -> {
                int index = adapter(node, fields).index();
                yield charDevice(type + index, DeviceNumbers.uverbs(index), DeviceNumbers.DRIVER_ABI)
                        .u32(Nldev.ATTR_UVERBS_DRIVER_ID, Rxe.DRIVER_ID);
            }
            case "umad" -> madDevice(type, port(node, fields), DeviceNumbers::hasUmad, DeviceNumbers::umad);
            case "issm" -> madDevice(type, port(node, fields), DeviceNumbers::hasIssm, DeviceNumbers::issm);
            default -> throw Errno.ENOENT.because("no such kind of device");
        };
    }

    private static Message madDevice(
            String type, AdapterPort port, Predicate<AdapterPort> exists, IntFunction<Entry.CharDevice> number) {
        if (!exists.test(port)) {
            throw Errno.EOPNOTSUPP.because("the port has no " + type + " device");
        }
        return charDevice(type + port.index(), number.apply(port.index()), DeviceNumbers.MAD_ABI);
    }

    private static Message charDevice(String name, Entry.CharDevice device, int abi) {

        return message(Nldev.CMD_GET_CHARDEV)
                .u64(Nldev.ATTR_CHARDEV, Stat.device(device.major(), device.minor()))
                .u64(Nldev.ATTR_CHARDEV_ABI, abi)
                .text(Nldev.ATTR_CHARDEV_NAME, name);
    }
}
