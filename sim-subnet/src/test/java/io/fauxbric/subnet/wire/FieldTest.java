package io.fauxbric.subnet.wire;

import static org.assertj.core.api.Assertions.assertThat;

import java.math.BigInteger;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class FieldTest {
    @Property(tries = 300, seed = "1")
    void aFieldIsItsBitsOfABigEndianNumber(
            @ForAll @Size(16) byte[] bytes,
            @ForAll @IntRange(max = 63) int offset,
            @ForAll @IntRange(min = 1, max = 64) int length,
            @ForAll long value) {
        int bits = Math.min(length, 64 - offset % 8);
        int shift = 128 - offset - bits;
        BigInteger ones = BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.ONE);
        BigInteger stored = BigInteger.valueOf(value).and(ones);
        byte[] changed = bytes.clone();
        new Field(offset, bits).set(changed, value);
        assertThat(new BigInteger(1, changed))
                .isEqualTo(
                        new BigInteger(1, bytes).andNot(ones.shiftLeft(shift)).or(stored.shiftLeft(shift)));
        assertThat(new Field(offset, bits).getLong(changed)).isEqualTo(stored.longValue());
    }
}
