package io.fauxbric.core.base;

import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.HexFormat;

/** A 128-bit global identifier: a subnet prefix and a port GUID on InfiniBand, an IP address on RoCE. */
public record Gid(long prefix, long interfaceId) {
    public static final Gid ZERO = new Gid(0, 0);
    public static final long LINK_LOCAL_PREFIX = 0xfe80_0000_0000_0000L;
    public static final int BYTES = 16;
    private static final long IPV4_MAPPED = 0xffffL;

    public static Gid of(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        return new Gid(buffer.getLong(), buffer.getLong());
    }

    /** The RoCE GID of an address; IPv4 becomes {@code ::ffff:a.b.c.d}. */
    public static Gid of(InetAddress address) {
        byte[] bytes = address.getAddress();
        return bytes.length == BYTES
                ? of(bytes)
                : new Gid(
                        0,
                        IPV4_MAPPED << 32
                                | Integer.toUnsignedLong(ByteBuffer.wrap(bytes).getInt()));
    }

    public byte[] bytes() {
        return ByteBuffer.allocate(BYTES).putLong(prefix).putLong(interfaceId).array();
    }

    /** The IP address with these bits; IPv4 for a mapped address. */
    public InetAddress address() {
        return IpPrefix.addressOf(bytes());
    }

    public boolean isIpv4() {
        return prefix == 0 && interfaceId >>> 32 == IPV4_MAPPED;
    }

    public boolean isMulticast() {
        return prefix >>> 56 == 0xff || (isIpv4() && (interfaceId >>> 28 & 0xf) == 0xe);
    }

    /** Eight groups of four digits, as in sysfs. */
    @Override
    public String toString() {
        return groups(prefix) + ":" + groups(interfaceId);
    }

    /** A GUID or half of a GID, as sysfs prints it: {@code 0002:c903:00f9:bfa0}. */
    public static String groups(long value) {
        String digits = HexFormat.of().toHexDigits(value);
        return String.join(
                ":", digits.substring(0, 4), digits.substring(4, 8), digits.substring(8, 12), digits.substring(12));
    }

    /** Reads any spelling of an IPv6 address. */
    public static Gid parse(String text) {
        try {
            return of(InetAddress.ofLiteral(text));
        } catch (IllegalArgumentException e) {
            throw new InputException("'" + text + "' is not a GID");
        }
    }
}
