package io.fauxbric.core.base;

import static org.assertj.core.api.Assertions.assertThat;

import java.net.InetAddress;
import java.time.Duration;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class ValuesTest {
    @Property(seed = "1")
    void aDurationReadsBackAsWritten(@ForAll @LongRange(max = 999_999_999_999L) long nanos) {
        assertThat(Numbers.duration(Numbers.format(Duration.ofNanos(nanos)))).hasNanos(nanos);
    }

    @Property(seed = "1")
    void aSubnetHoldsTheAddressesThatShareItsPrefix(
            @ForAll int own, @ForAll @IntRange(max = 31) int flipped, @ForAll @IntRange(max = 32) int length) {
        assertThat(new IpPrefix(ipv4(own), length).contains(ipv4(own ^ (0x8000_0000 >>> flipped))))
                .isEqualTo(flipped >= length);
    }

    @Property(seed = "1")
    void aGidIsItsAddress(@ForAll long prefix, @ForAll long interfaceId) {
        Gid gid = new Gid(prefix, interfaceId);
        assertThat(Gid.of(gid.address())).isEqualTo(gid);
    }

    /** The text is Soft-RoCE's for 192.0.2.1. */
    @Test
    void anIpv4GidPrintsAsInSysfs() {
        assertThat(Gid.of(InetAddress.ofLiteral("192.0.2.1"))).hasToString("0000:0000:0000:0000:0000:ffff:c000:0201");
    }

    private static InetAddress ipv4(int bits) {
        return new Gid(0, 0xffffL << 32 | Integer.toUnsignedLong(bits)).address();
    }
}
