package io.fauxbric.core.spec;

import io.fauxbric.core.base.IpPrefix;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * One network interface.
 *
 * @param mac 48 bits; unused by IPoIB, whose link address holds the port's GID
 */
public record InterfaceSpec(String name, long mac, int mtu, List<IpPrefix> addresses) {
    public byte[] macBytes() {
        return Arrays.copyOfRange(ByteBuffer.allocate(Long.BYTES).putLong(mac).array(), 2, Long.BYTES);
    }
}
