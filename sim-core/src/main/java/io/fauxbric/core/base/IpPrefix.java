package io.fauxbric.core.base;

import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;

/** An interface's address with the length of its subnet, such as {@code 198.19.0.1/16}. */
public record IpPrefix(InetAddress address, int length) {
    public static IpPrefix parse(String text) {
        int slash = text.indexOf('/');
        if (slash < 0) {
            throw new InputException("'" + text + "' needs a prefix length, as in 198.19.0.1/16");
        }
        try {
            InetAddress address = InetAddress.ofLiteral(text.substring(0, slash));
            return new IpPrefix(
                    address, Numbers.inRange(text.substring(slash + 1), 0, address.getAddress().length * 8));
        } catch (IllegalArgumentException e) {
            throw new InputException("'" + text + "' is not an IP address, such as 198.19.0.1/16");
        }
    }

    /** Whether {@code other} is in this subnet. */
    public boolean contains(InetAddress other) {
        byte[] ours = address.getAddress();
        byte[] theirs = other.getAddress();
        if (ours.length != theirs.length) {
            return false;
        }
        int first = Arrays.mismatch(ours, theirs);
        return first < 0
                || first * 8 + Integer.numberOfLeadingZeros((ours[first] ^ theirs[first]) & 0xff) - 24 >= length;
    }

    /** The subnet itself: this prefix with its host bits cleared. */
    public IpPrefix network() {
        return new IpPrefix(withHostBits(address.getAddress(), false), length);
    }

    public InetAddress broadcast() {
        return withHostBits(address.getAddress(), true);
    }

    public InetAddress netmask() {
        byte[] ones = address.getAddress();
        Arrays.fill(ones, (byte) -1);
        return withHostBits(ones, false);
    }

    private InetAddress withHostBits(byte[] bytes, boolean set) {
        for (int i = length / 8; i < bytes.length; i++) {
            int host = 0xff >> Math.max(0, length - i * 8);
            bytes[i] = (byte) (set ? bytes[i] | host : bytes[i] & ~host);
        }
        return addressOf(bytes);
    }

    /** The address with these 4 or 16 bytes; IPv4 for a mapped one. */
    public static InetAddress addressOf(byte[] bytes) {
        try {
            return InetAddress.getByAddress(bytes);
        } catch (UnknownHostException e) {
            throw Errno.EINVAL.because(bytes.length + " bytes are no IP address");
        }
    }

    @Override
    public String toString() {
        return address.getHostAddress() + "/" + length;
    }
}
