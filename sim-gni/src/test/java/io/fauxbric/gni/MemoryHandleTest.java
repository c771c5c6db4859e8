package io.fauxbric.gni;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;

class MemoryHandleTest {
    @Property(tries = 200, seed = "1")
    void itsFieldsAreWhereLibfabricLooksAndTheCrcCatchesAnyOneBit(
            @ForAll @LongRange(max = (1L << 35) - 1) long page,
            @ForAll @IntRange(max = 4095) int index,
            @ForAll @IntRange(max = 63) int bit) {
        MemoryHandle handle = MemoryHandle.of(page << 12, 3 * 4096, index, true, false);
        assertThat(handle.qword1()).isEqualTo((long) index << 52 | page);
        assertThat(handle.qword2() << 8 >>> 8).isEqualTo(1L << 34 | 12L << 28 | 3);
        assertThat(handle.hasRightCrc()).isTrue();
        assertThat(new MemoryHandle(handle.qword1() ^ 1L << bit, handle.qword2()).hasRightCrc())
                .isFalse();
        assertThat(new MemoryHandle(handle.qword1(), handle.qword2() ^ 1L << bit).hasRightCrc())
                .isFalse();
    }

    /** The check value of CRC-8/MAXIM, whose start of 0 makes leading zeros count for nothing. */
    @Test
    void theCrcOfTheDigitsIsA1() {
        assertThat(new MemoryHandle(0x3231L << 48, 0xa139_3837_3635_3433L).hasRightCrc())
                .isTrue();
    }
}
