package io.fauxbric.bridge.ucma;

import io.fauxbric.bridge.abi.AddressLayout;
import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.abi.UserCm.QueryAddrResp;
import io.fauxbric.bridge.abi.UserCm.QueryPathResp;
import io.fauxbric.bridge.abi.UserCm.QueryRouteResp;
import io.fauxbric.bridge.abi.UserQpAttr;
import io.fauxbric.bridge.abi.UserSa.UserPathRec;
import io.fauxbric.bridge.uverbs.Marshalling;
import io.fauxbric.core.Adapter;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.cm.Attachment;
import io.fauxbric.verbs.cm.CmAddress;
import io.fauxbric.verbs.cm.CmId;
import io.fauxbric.verbs.cm.Transport;
import java.lang.foreign.MemorySegment;

/** The responses that describe an identifier. */
final class Queries {
    private Queries() {}

    static MemorySegment route(CmId id) {
        MemorySegment response = Struct.zeroed(QueryRouteResp.BYTES);
        SocketAddresses.write(id.source(), QueryRouteResp.SRC_ADDR.of(response));
        SocketAddresses.write(id.destination(), QueryRouteResp.DST_ADDR.of(response));
        id.attachment().ifPresent(local -> {
            Adapter adapter = local.port().device();
            QueryRouteResp.NODE_GUID.setBigEndian(response, adapter.spec().nodeGuid());
            QueryRouteResp.IBDEV_INDEX.set(response, adapter.index());
            QueryRouteResp.PORT_NUM.set(response, local.port().number());
            MemorySegment record = QueryRouteResp.IB_ROUTE.of(response);
            UserPathRec.DGID.set(record, id.destinationGid().bytes());
            UserPathRec.SGID.set(record, id.sourceGid().bytes());
            UserPathRec.PKEY.setBigEndian(record, local.transport() == Transport.IWARP ? 0 : local.pkey());
            id.path().ifPresent(path -> {
                QueryRouteResp.NUM_PATHS.set(response, 1);
                PathRecords.writeUnpacked(path, record);
            });
        });
        return response;
    }

    static MemorySegment addresses(CmId id) {
        return addresses(id, id.source(), id.destination());
    }

    /** The same addresses in their native form. */
    static MemorySegment gids(CmId id) {
        return addresses(
                id, asNative(id, id.source(), id.sourceGid()), asNative(id, id.destination(), id.destinationGid()));
    }

    private static CmAddress asNative(CmId id, CmAddress address, Gid gid) {
        return address instanceof CmAddress.Ib
                ? address
                : new CmAddress.Ib(gid, id.attachment().map(Attachment::pkey).orElse(0), 0, id.serviceId(address), 0);
    }

    private static MemorySegment addresses(CmId id, CmAddress source, CmAddress destination) {
        MemorySegment response = Struct.zeroed(QueryAddrResp.BYTES);
        QueryAddrResp.SRC_SIZE.set(response, SocketAddresses.bytes(source));
        QueryAddrResp.DST_SIZE.set(response, SocketAddresses.bytes(destination));
        SocketAddresses.write(source, QueryAddrResp.SRC_ADDR.of(response));
        SocketAddresses.write(destination, QueryAddrResp.DST_ADDR.of(response));
        id.attachment().ifPresent(local -> {
            Adapter adapter = local.port().device();
            QueryAddrResp.NODE_GUID.setBigEndian(response, adapter.spec().nodeGuid());
            QueryAddrResp.IBDEV_INDEX.set(response, adapter.index());
            QueryAddrResp.PORT_NUM.set(response, local.port().number());
            QueryAddrResp.PKEY.setBigEndian(response, local.pkey());
        });
        return response;
    }

    static MemorySegment paths(CmId id, int room) {
        MemorySegment response = Struct.zeroed(QueryPathResp.BYTES);
        id.path().ifPresent(path -> {
            QueryPathResp.NUM_PATHS.set(response, 1);
            PathRecords.writePacked(path, QueryPathResp.PATH_DATA.of(response));
        });
        return id.path().isPresent() && room >= QueryPathResp.BYTES
                ? response
                : response.asSlice(0, QueryPathResp.PATH_DATA.offset());
    }

    static MemorySegment qpAttributes(QpState state, QpAttributes attributes) {
        MemorySegment response = Struct.zeroed(UserQpAttr.BYTES);
        UserQpAttr.QP_ATTR_MASK.set(response, attributes.mask());
        Marshalling.write(attributes.with(QpAttribute.STATE, state.code()), UserQpAttr.VALUES, response);
        Marshalling.write(attributes.address(), AddressLayout.AH_ATTR, UserQpAttr.AH_ATTR.of(response));
        return response;
    }
}
