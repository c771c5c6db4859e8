package io.fauxbric.bridge.ucma;

import io.fauxbric.bridge.abi.AddressLayout;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.UserCm;
import io.fauxbric.bridge.abi.UserCm.ConnParam;
import io.fauxbric.bridge.abi.UserCm.EventResp;
import io.fauxbric.bridge.abi.UserCm.UdParam;
import io.fauxbric.bridge.uverbs.Marshalling;
import io.fauxbric.verbs.cm.CmAddress;
import io.fauxbric.verbs.cm.CmEvent;
import io.fauxbric.verbs.cm.CmId;
import io.fauxbric.verbs.cm.ConnectionParameters;
import io.fauxbric.verbs.cm.PrivateData;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/** Events, and the connection parameters that they share with commands, as bytes. */
final class Events {
    /** QP numbers and vendor ids have 24 bits on the wire. */
    private static final int THREE_BYTES = 0xff_ffff;

    private Events() {}

    static MemorySegment encode(CmEvent event, CmId id, long uid, int handle) {
        MemorySegment response = Struct.zeroed(EventResp.BYTES);
        ConnectionParameters parameters = event.parameters();
        EventResp.UID.set(response, uid);
        EventResp.ID.set(response, handle);
        EventResp.EVENT.set(response, event.type().code());
        EventResp.STATUS.set(response, event.status());
        EventResp.ECE_VENDOR_ID.set(response, parameters.vendorOptions().vendorId());
        EventResp.ECE_ATTR_MOD.set(response, parameters.vendorOptions().options());
        MemorySegment param = EventResp.PARAM.of(response);
        byte[] data = parameters.privateData().bytes();
        if (id.isDatagram()) {
            UdParam.QP_NUM.set(param, parameters.qpNumber());
            UdParam.QKEY.set(param, parameters.qkey());
            Marshalling.write(event.address(), AddressLayout.AH_ATTR, UdParam.AH_ATTR.of(param));
            UdParam.PRIVATE_DATA.set(param, data);
            UdParam.PRIVATE_DATA_LEN.set(param, data.length);
        } else {
            ConnParam.QP_NUM.set(param, parameters.qpNumber());
            ConnParam.PRIVATE_DATA.set(param, data);
            ConnParam.PRIVATE_DATA_LEN.set(param, data.length);
            ConnParam.SRQ.set(param, parameters.sharedReceiveQueue() ? 1 : 0);
            ConnParam.RESPONDER_RESOURCES.set(param, parameters.responderResources());
            ConnParam.INITIATOR_DEPTH.set(param, parameters.initiatorDepth());
            ConnParam.FLOW_CONTROL.set(param, parameters.flowControl() ? 1 : 0);
            ConnParam.RETRY_COUNT.set(param, parameters.retryCount());
            ConnParam.RNR_RETRY_COUNT.set(param, parameters.rnrRetryCount());
        }
        return response;
    }

    /** The parameters in a connect or accept command. Only a native address may choose its Q_Key. */
    static ConnectionParameters parameters(MemorySegment fields, CmId id) {
        return new ConnectionParameters(
                ConnParam.QP_NUM.get(fields) & THREE_BYTES,
                id.source() instanceof CmAddress.Ib ? ConnParam.QKEY.get(fields) : 0,
                privateData(fields, ConnParam.PRIVATE_DATA, ConnParam.PRIVATE_DATA_LEN),
                ConnParam.RESPONDER_RESOURCES.get(fields),
                ConnParam.INITIATOR_DEPTH.get(fields),
                ConnParam.RETRY_COUNT.get(fields),
                ConnParam.RNR_RETRY_COUNT.get(fields),
                (ConnParam.FLOW_CONTROL.get(fields) & 1) != 0,
                ConnParam.SRQ.get(fields) != 0,
                new ConnectionParameters.VendorOptions(
                        UserCm.Connect.ECE_VENDOR_ID.get(fields) & THREE_BYTES,
                        UserCm.Connect.ECE_ATTR_MOD.get(fields)));
    }

    static PrivateData privateData(MemorySegment fields, Struct.Part bytes, Struct.U8 length) {
        return new PrivateData(Arrays.copyOf(bytes.get(fields), length.get(fields)));
    }
}
