package io.fauxbric.core.base;

import java.net.InetAddress;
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

    @Override
    public String toString() {
        return address.getHostAddress() + "/" + length;
    }
}
