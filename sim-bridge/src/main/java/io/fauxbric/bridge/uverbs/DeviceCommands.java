package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.Uverbs;
import io.fauxbric.bridge.abi.Uverbs.ExQueryDeviceResp;
import io.fauxbric.bridge.abi.Uverbs.QueryDeviceResp;
import io.fauxbric.bridge.abi.Uverbs.QueryPortResp;
import io.fauxbric.bridge.abi.UverbsIoctl;
import io.fauxbric.bridge.abi.UverbsIoctl.QueryPortRespEx;
import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Counter;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Provenance;
import io.fauxbric.core.spec.PortQuirks;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.QpAttribute;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Opening a context, and describing the adapter and its ports. */
final class DeviceCommands {
    private static final int MAX_COMPLETION_VECTORS = 63;

    private static final Pattern VERSION = Pattern.compile("(\\d{1,5})(?:\\.(\\d{1,5}))?(?:\\.(\\d{1,5}))?");

    private static final Map<Struct.U32, Attribute<Integer>> LIMITS = Map.ofEntries(
            Map.entry(QueryDeviceResp.VENDOR_ID, Attributes.VENDOR_ID),
            Map.entry(QueryDeviceResp.VENDOR_PART_ID, Attributes.PCI_DEVICE),
            Map.entry(QueryDeviceResp.HW_VER, Attributes.HW_VER),
            Map.entry(QueryDeviceResp.MAX_QP, Attributes.MAX_QP),
            Map.entry(QueryDeviceResp.MAX_QP_WR, Attributes.MAX_QP_WR),
            Map.entry(QueryDeviceResp.MAX_SGE, Attributes.MAX_SGE),
            Map.entry(QueryDeviceResp.MAX_SGE_RD, Attributes.MAX_SGE_RD),
            Map.entry(QueryDeviceResp.MAX_CQ, Attributes.MAX_CQ),
            Map.entry(QueryDeviceResp.MAX_CQE, Attributes.MAX_CQE),
            Map.entry(QueryDeviceResp.MAX_MR, Attributes.MAX_MR),
            Map.entry(QueryDeviceResp.MAX_PD, Attributes.MAX_PD),
            Map.entry(QueryDeviceResp.MAX_QP_RD_ATOM, Attributes.MAX_QP_RD_ATOM),
            Map.entry(QueryDeviceResp.MAX_RES_RD_ATOM, Attributes.MAX_RES_RD_ATOM),
            Map.entry(QueryDeviceResp.MAX_QP_INIT_RD_ATOM, Attributes.MAX_QP_INIT_RD_ATOM),
            Map.entry(QueryDeviceResp.MAX_MW, Attributes.MAX_MW),
            Map.entry(QueryDeviceResp.MAX_MCAST_GRP, Attributes.MAX_MCAST_GRP),
            Map.entry(QueryDeviceResp.MAX_MCAST_QP_ATTACH, Attributes.MAX_MCAST_QP_ATTACH),
            Map.entry(QueryDeviceResp.MAX_AH, Attributes.MAX_AH),
            Map.entry(QueryDeviceResp.MAX_SRQ, Attributes.MAX_SRQ),
            Map.entry(QueryDeviceResp.MAX_SRQ_WR, Attributes.MAX_SRQ_WR),
            Map.entry(QueryDeviceResp.MAX_SRQ_SGE, Attributes.MAX_SRQ_SGE));

    private DeviceCommands() {}

    /** One for each CPU, as far as the adapter has interrupts. */
    static int completionVectors(Session session) {
        return Math.min(
                MAX_COMPLETION_VECTORS,
                session.adapter.node().spec().machine().cpus().size());
    }

    static void getContext(Command command) {
        Session session = command.file().start();
        MemorySegment response = Struct.zeroed(Uverbs.GetContextResp.BYTES);
        Uverbs.GetContextResp.NUM_COMP_VECTORS.set(response, completionVectors(session));
        Uverbs.GetContextResp.ASYNC_FD.set(response, session.openAsyncEvents(command.call()));
        command.out().write(response);
    }

    static void getContext(Ioctl ioctl) {
        int numCompVectors = 0;
        int coreSupport = 1;
        ioctl.out(numCompVectors).writeInt(completionVectors(ioctl.file.start()));
        ioctl.out(coreSupport).writeInt(UverbsIoctl.CORE_SUPPORT_OPTIONAL_MR_ACCESS);
    }

    static void queryDevice(Command command) {
        command.session().context.hca().calls().pass(Verb.QUERY_DEVICE, 0, null);
        command.out().write(describe(command.session().adapter));
    }

    static void queryDeviceExtended(Command command) {
        command.session().context.hca().calls().pass(Verb.QUERY_DEVICE, 0, null);
        AdapterModel model = command.session().adapter.model();
        MemorySegment response = Struct.zeroed(ExQueryDeviceResp.BYTES);
        ExQueryDeviceResp.BASE.of(response).copyFrom(describe(command.session().adapter));
        ExQueryDeviceResp.RESPONSE_LENGTH.set(
                response, Math.min(ExQueryDeviceResp.BYTES, command.out().bytes()));
        ExQueryDeviceResp.GENERAL_ODP_CAPS.set(response, model.get(Attributes.GENERAL_ODP_CAPS));
        ExQueryDeviceResp.RC_ODP_CAPS.set(response, model.get(Attributes.RC_ODP_CAPS));
        ExQueryDeviceResp.UD_ODP_CAPS.set(response, model.get(Attributes.UD_ODP_CAPS));
        ExQueryDeviceResp.DEVICE_CAP_FLAGS_EX.set(response, model.get(Attributes.DEVICE_CAP_FLAGS));
        command.out().write(response);
    }

    private static MemorySegment describe(Adapter adapter) {
        AdapterModel model = adapter.model();
        MemorySegment response = Struct.zeroed(QueryDeviceResp.BYTES);
        LIMITS.forEach((field, attribute) -> field.set(response, model.get(attribute)));
        QueryDeviceResp.FW_VER.set(
                response, firmware(model.find(Attributes.FW_VER).orElse("")));
        QueryDeviceResp.NODE_GUID.setBigEndian(response, adapter.spec().nodeGuid());
        QueryDeviceResp.SYS_IMAGE_GUID.setBigEndian(response, adapter.spec().systemImageGuid());
        QueryDeviceResp.MAX_MR_SIZE.set(response, model.get(Attributes.MAX_MR_SIZE));
        QueryDeviceResp.PAGE_SIZE_CAP.set(response, model.get(Attributes.PAGE_SIZE_CAP));
        QueryDeviceResp.DEVICE_CAP_FLAGS.set(
                response, model.get(Attributes.DEVICE_CAP_FLAGS).intValue());
        QueryDeviceResp.ATOMIC_CAP.set(response, model.get(Attributes.ATOMICS) ? 1 : 0);
        QueryDeviceResp.MAX_TOTAL_MCAST_QP_ATTACH.set(
                response, model.get(Attributes.MAX_MCAST_GRP) * model.get(Attributes.MAX_MCAST_QP_ATTACH));
        QueryDeviceResp.MAX_PKEYS.set(
                response, model.find(Attributes.MAX_PKEYS).orElse(model.get(Attributes.PKEY_TBL_LEN)));
        QueryDeviceResp.LOCAL_CA_ACK_DELAY.set(response, model.get(Attributes.LOCAL_CA_ACK_DELAY));
        QueryDeviceResp.PHYS_PORT_CNT.set(response, adapter.ports().size());
        return response;
    }

    /** The provider prints three 16-bit numbers. */
    private static long firmware(String version) {
        Matcher matcher = VERSION.matcher(version);
        long packed = 0;
        if (matcher.lookingAt()) {
            for (int part = 1; part <= 3; part++) {
                packed = packed << Short.SIZE
                        | (Long.parseLong(Objects.requireNonNullElse(matcher.group(part), "0")) & 0xffff);
            }
        }
        return packed;
    }

    static void queryPort(Command command) {
        command.out().write(describe(queried(command.session(), Uverbs.QueryPort.PORT_NUM.get(command.in()))));
    }

    static void queryPort(Ioctl ioctl) {
        int portNumber = 0;
        int answer = 1;
        AdapterPort port = queried(ioctl.session(), ioctl.number(portNumber));
        MemorySegment response = Struct.zeroed(QueryPortRespEx.BYTES);
        QueryPortRespEx.LEGACY.of(response).copyFrom(describe(port));
        QueryPortRespEx.ACTIVE_SPEED_EX.set(response, port.rate().speed().code());
        ioctl.out(answer).write(response);
    }

    private static AdapterPort queried(Session session, int port) {
        session.context.hca().calls().pass(Verb.QUERY_PORT, 0, port);
        return session.context.hca().port(port);
    }

    private static MemorySegment describe(AdapterPort port) {
        AdapterModel model = port.device().model();
        MemorySegment response = Struct.zeroed(QueryPortResp.BYTES);
        QueryPortResp.PORT_CAP_FLAGS.set(response, (int) port.capabilityMask());
        QueryPortResp.MAX_MSG_SZ.set(response, model.get(Attributes.MAX_MSG_SZ).intValue());
        QueryPortResp.BAD_PKEY_CNTR.set(response, (int) port.counters().get(Counter.PKEY_VIOLATIONS));
        QueryPortResp.QKEY_VIOL_CNTR.set(response, (int) port.counters().get(Counter.QKEY_VIOLATIONS));
        QueryPortResp.GID_TBL_LEN.set(response, port.gids().length());
        QueryPortResp.PKEY_TBL_LEN.set(response, port.pkeyTableLength());
        QueryPortResp.LID.set(response, port.lid());
        QueryPortResp.SM_LID.set(response, port.smLid());
        QueryPortResp.SM_SL.set(response, port.smServiceLevel());
        QueryPortResp.STATE.set(response, port.state().code());
        QueryPortResp.MAX_MTU.set(response, QpAttribute.mtuCode(port.maxMtu()));
        QueryPortResp.ACTIVE_MTU.set(response, QpAttribute.mtuCode(port.activeMtu()));
        QueryPortResp.LMC.set(response, port.lmc());
        // Most Ethernet drivers leave this 0, and Soft-RoCE does not.
        if (port.linkLayer() == LinkLayer.INFINIBAND
                || (port.linkLayer() == model.get(Attributes.LINK_LAYER)
                        && model.setting(Attributes.MAX_VL_NUM).orElseThrow().provenance() != Provenance.ASSUMED)) {
            QueryPortResp.MAX_VL_NUM.set(response, model.get(Attributes.MAX_VL_NUM));
        }
        if (port.linkLayer() == LinkLayer.INFINIBAND) {
            QueryPortResp.SUBNET_TIMEOUT.set(
                    response, port.spec().quirks().subnetTimeout().orElse(PortQuirks.USUAL_SUBNET_TIMEOUT));
        }
        QueryPortResp.ACTIVE_WIDTH.set(response, port.rate().widthCode());
        // This field has eight bits, so faster links show here as NDR.
        QueryPortResp.ACTIVE_SPEED.set(response, Math.min(port.rate().speed().code(), Speed.NDR.code()));
        QueryPortResp.PHYS_STATE.set(response, port.physicalState().code());
        QueryPortResp.LINK_LAYER.set(
                response,
                switch (port.linkLayer()) {
                    case UNSPECIFIED -> 0;
                    case INFINIBAND -> 1;
                    case ETHERNET -> 2;
                });
        QueryPortResp.FLAGS.set(response, port.isRoce() ? Uverbs.PORT_GRH_REQUIRED : 0);
        return response;
    }
}
