package io.fauxbric.bridge.ucma;

import io.fauxbric.bridge.abi.UserSa;
import io.fauxbric.bridge.abi.UserSa.PathRecData;
import io.fauxbric.bridge.abi.UserSa.UserPathRec;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.cm.PathRecord;
import java.lang.foreign.MemorySegment;

/** Path records in their two forms: the wire's, and the older unpacked one. */
final class PathRecords {
    private static final int EXACTLY = UserSa.SELECTOR_EXACTLY << 6;
    private static final int VALUE_BITS = 0x3f;
    private static final int REVERSIBLE = 0x80;

    private PathRecords() {}

    static void writeUnpacked(PathRecord path, MemorySegment to) {
        UserPathRec.DGID.set(to, path.destination().bytes());
        UserPathRec.SGID.set(to, path.source().bytes());
        UserPathRec.DLID.setBigEndian(to, path.destinationLid());
        UserPathRec.SLID.setBigEndian(to, path.sourceLid());
        UserPathRec.FLOW_LABEL.setBigEndian(to, path.flowLabel());
        UserPathRec.REVERSIBLE.set(to, 1);
        UserPathRec.MTU.set(to, path.mtu());
        UserPathRec.PKEY.setBigEndian(to, path.pkey());
        UserPathRec.HOP_LIMIT.set(to, path.hopLimit());
        UserPathRec.TRAFFIC_CLASS.set(to, path.trafficClass());
        UserPathRec.SL.set(to, path.serviceLevel());
        UserPathRec.MTU_SELECTOR.set(to, UserSa.SELECTOR_EXACTLY);
        UserPathRec.RATE_SELECTOR.set(to, UserSa.SELECTOR_EXACTLY);
        UserPathRec.RATE.set(to, path.rate());
        UserPathRec.PACKET_LIFE_TIME_SELECTOR.set(to, UserSa.SELECTOR_EXACTLY);
        UserPathRec.PACKET_LIFE_TIME.set(to, path.packetLifetime());
    }

    static void writePacked(PathRecord path, MemorySegment to) {
        PathRecData.FLAGS.set(to, UserSa.PRIMARY_PATH);
        PathRecData.SERVICE_ID.setBigEndian(to, path.serviceId());
        PathRecData.DGID.set(to, path.destination().bytes());
        PathRecData.SGID.set(to, path.source().bytes());
        PathRecData.DLID.setBigEndian(to, path.destinationLid());
        PathRecData.SLID.setBigEndian(to, path.sourceLid());
        PathRecData.FLOW_LABEL_HOP_LIMIT.setBigEndian(to, path.flowLabel() << 8 | path.hopLimit());
        PathRecData.TRAFFIC_CLASS.set(to, path.trafficClass());
        PathRecData.REVERSIBLE_NUMB_PATH.set(to, REVERSIBLE);
        PathRecData.PKEY.setBigEndian(to, path.pkey());
        PathRecData.QOS_CLASS_SL.setBigEndian(to, path.serviceLevel());
        PathRecData.MTU.set(to, EXACTLY | path.mtu());
        PathRecData.RATE.set(to, EXACTLY | path.rate());
        PathRecData.PACKET_LIFE_TIME.set(to, EXACTLY | path.packetLifetime());
    }

    /** The first primary path in an array of packed ones. */
    static PathRecord primary(MemorySegment array) {
        if (array.byteSize() % PathRecData.BYTES == 0) {
            for (long offset = 0; offset < array.byteSize(); offset += PathRecData.BYTES) {
                if (PathRecData.FLAGS.get(array.asSlice(offset)) == UserSa.PRIMARY_PATH) {
                    return readPacked(array.asSlice(offset));
                }
            }
        }
        throw Errno.EINVAL.because("the option holds no primary path");
    }

    private static PathRecord readPacked(MemorySegment from) {
        int flowAndHops = PathRecData.FLOW_LABEL_HOP_LIMIT.getBigEndian(from);
        return new PathRecord(
                PathRecData.SERVICE_ID.getBigEndian(from),
                Gid.of(PathRecData.SGID.get(from)),
                Gid.of(PathRecData.DGID.get(from)),
                PathRecData.SLID.getBigEndian(from),
                PathRecData.DLID.getBigEndian(from),
                flowAndHops >>> 8 & 0xf_ffff,
                flowAndHops & 0xff,
                PathRecData.TRAFFIC_CLASS.get(from),
                PathRecData.PKEY.getBigEndian(from),
                PathRecData.QOS_CLASS_SL.getBigEndian(from) & 0xf,
                PathRecData.MTU.get(from) & VALUE_BITS,
                PathRecData.RATE.get(from) & VALUE_BITS,
                PathRecData.PACKET_LIFE_TIME.get(from) & VALUE_BITS);
    }
}
