package io.fauxbric.checks.getinfo.info;

import java.net.Inet4Address;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** The bytes behind {@code src_addr} or {@code dest_addr}. Their number is the structure's address length. */
public final class Address {
    private static final int AF_INET = 2;
    private static final int AF_INET6 = 10;
    private static final int AF_IB = 27;
    private static final int SOCKADDR_IN_BYTES = 16;
    private static final int SOCKADDR_IN6_BYTES = 28;
    private static final int SOCKADDR_IB_BYTES = 48;
    private static final int PORT = 2;
    private static final int IN_HOST = 4;
    private static final int IN6_HOST = 8;
    private static final int LONGEST_SHOWN = 48;

    private final byte[] bytes;

    public Address(byte[] bytes) {
        this.bytes = bytes.clone();
    }

    /** A {@code sockaddr_in} or {@code sockaddr_in6}. */
    public static Address socket(InetAddress host, int port) {
        boolean four = host instanceof Inet4Address;
        return new Address(ByteBuffer.allocate(four ? SOCKADDR_IN_BYTES : SOCKADDR_IN6_BYTES)
                .put(0, (byte) (four ? AF_INET : AF_INET6))
                .putShort(PORT, (short) port)
                .put(four ? IN_HOST : IN6_HOST, host.getAddress())
                .array());
    }

    /** Whether an address of the format {@code given} will do where {@code asked} was asked for. */
    public static boolean formatMeets(long given, long asked) {
        boolean ip = given == Fi.SOCKADDR_IN || given == Fi.SOCKADDR_IN6 || given == Fi.SOCKADDR_IP;
        return given == asked
                || (asked == Fi.SOCKADDR_IP && ip)
                || (asked == Fi.SOCKADDR && (ip || given == Fi.SOCKADDR_IB));
    }

    public static boolean isSocketFormat(long format) {
        return formatMeets(format, Fi.SOCKADDR);
    }

    public byte[] bytes() {
        return bytes.clone();
    }

    public int length() {
        return bytes.length;
    }

    /** Cut, or lengthened with {@code filler}. */
    public Address resized(int length, int filler) {
        byte[] copy = Arrays.copyOf(bytes, length);
        Arrays.fill(copy, Math.min(length, bytes.length), length, (byte) filler);
        return new Address(copy);
    }

    /** The format that its family names, if it is read as a socket address, or else 0. */
    public long socketFormat() {
        if (bytes.length < SOCKADDR_IN_BYTES || bytes[1] != 0) {
            return 0;
        }
        return switch (bytes[0]) {
            case AF_INET -> Fi.SOCKADDR_IN;
            case AF_INET6 -> bytes.length >= SOCKADDR_IN6_BYTES ? Fi.SOCKADDR_IN6 : 0;
            case AF_IB -> bytes.length >= SOCKADDR_IB_BYTES ? Fi.SOCKADDR_IB : 0;
            default -> 0;
        };
    }

    /** The size of its kind of socket address, or else 48, which is also that of a GNI address. */
    public int usualLength() {
        long format = socketFormat();
        return format == Fi.SOCKADDR_IN
                ? SOCKADDR_IN_BYTES
                : format == Fi.SOCKADDR_IN6 ? SOCKADDR_IN6_BYTES : SOCKADDR_IB_BYTES;
    }

    public boolean isIp() {
        return formatMeets(socketFormat(), Fi.SOCKADDR_IP);
    }

    /** Of an IP socket address. */
    public int port() {
        return Short.toUnsignedInt(ByteBuffer.wrap(bytes).getShort(PORT));
    }

    /** Of an IP socket address. An IPv4-mapped host comes back as IPv4. */
    public InetAddress host() {
        try {
            return InetAddress.getByAddress(
                    bytes[0] == AF_INET
                            ? Arrays.copyOfRange(bytes, IN_HOST, IN_HOST + 4)
                            : Arrays.copyOfRange(bytes, IN6_HOST, IN6_HOST + 16));
        } catch (UnknownHostException wrongLength) {
            throw new AssertionError(wrongLength);
        }
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Address address && Arrays.equals(bytes, address.bytes);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
        String content = isIp()
                ? host().getHostAddress() + " port " + port()
                : HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, LONGEST_SHOWN));
        return "<" + bytes.length + " bytes: " + content + ">";
    }
}
