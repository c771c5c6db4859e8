package io.fauxbric.verbs.device;

import io.fauxbric.core.GidTable;
import io.fauxbric.core.base.GidType;
import io.fauxbric.verbs.Address;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** The 40 bytes in front of a datagram that came with a global route: a GRH or IPv6 header, or 20 zeros and an IPv4 header. */
final class GlobalHeader {
    static final int BYTES = 40;

    private static final int IPV4_BYTES = 20;
    private static final int NEXT_IS_IBA = 0x1b;
    private static final int NEXT_IS_UDP = 17;
    private static final int UDP_BYTES = 8;
    private static final int DONT_FRAGMENT = 0x4000;

    private GlobalHeader() {}

    /** {@code transportBytes} runs from the base transport header to the end of the ICRC. */
    static MemorySegment of(GidTable.Entry source, Address.GlobalRoute route, int transportBytes) {
        ByteBuffer header = ByteBuffer.allocate(BYTES);
        boolean udp = source.type() == GidType.ROCE_V2;
        int payload = transportBytes + (udp ? UDP_BYTES : 0);
        if (udp && source.gid().isIpv4()) {
            header.position(BYTES - IPV4_BYTES)
                    .put((byte) 0x45)
                    .put((byte) route.trafficClass())
                    .putShort((short) (IPV4_BYTES + payload))
                    .putShort((short) 0)
                    .putShort((short) DONT_FRAGMENT)
                    .put((byte) route.hopLimit())
                    .put((byte) NEXT_IS_UDP)
                    .putShort((short) 0)
                    .putInt((int) source.gid().interfaceId())
                    .putInt((int) route.destination().interfaceId());
            header.putShort(BYTES - IPV4_BYTES / 2, checksum(header));
        } else {
            header.putInt(6 << 28 | (route.trafficClass() & 0xff) << 20 | (route.flowLabel() & 0xf_ffff))
                    .putShort((short) payload)
                    .put((byte) (udp ? NEXT_IS_UDP : NEXT_IS_IBA))
                    .put((byte) route.hopLimit())
                    .put(source.gid().bytes())
                    .put(route.destination().bytes());
        }
        return MemorySegment.ofArray(header.array());
    }

    /** libibverbs tells IPv4 from IPv6 by it. */
    private static short checksum(ByteBuffer header) {
        int sum = 0;
        for (int at = BYTES - IPV4_BYTES; at < BYTES; at += Short.BYTES) {
            sum += header.getChar(at);
            sum = (sum & 0xffff) + (sum >>> 16);
        }
        return (short) ~sum;
    }
}
