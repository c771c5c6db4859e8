package io.fauxbric.sysfs;

import java.util.BitSet;
import java.util.HexFormat;
import java.util.StringJoiner;

/** Sets of CPUs or NUMA nodes in the kernel's two notations. */
public final class CpuSets {
    private static final int CHUNK = 32;

    private CpuSets() {}

    /** {@code 0-3,8}. */
    public static String list(BitSet set) {
        StringJoiner ranges = new StringJoiner(",");
        for (int first = set.nextSetBit(0); first >= 0; first = set.nextSetBit(set.nextClearBit(first))) {
            int last = set.nextClearBit(first) - 1;
            ranges.add(first == last ? Integer.toString(first) : first + "-" + last);
        }
        return ranges.toString();
    }

    /** {@code ff,00000f0f}: as many digits as {@code width} bits need, with a comma between 32-bit words. */
    public static String mask(BitSet set, int width) {
        StringJoiner words = new StringJoiner(",");
        for (int low = (width - 1) / CHUNK * CHUNK; low >= 0; low -= CHUNK) {
            long[] word = set.get(low, low + CHUNK).toLongArray();
            words.add(HexFormat.of()
                    .toHexDigits(word.length == 0 ? 0 : word[0], Math.ceilDiv(Math.min(CHUNK, width - low), 4)));
        }
        return words.toString();
    }

    static BitSet parseMask(String text) {
        String digits = text.replace(",", "");
        BitSet set = new BitSet();
        for (int bit = 0; bit < digits.length() * 4; bit++) {
            set.set(bit, (HexFormat.fromHexDigit(digits.charAt(digits.length() - 1 - bit / 4)) >> (bit % 4) & 1) != 0);
        }
        return set;
    }

    /** A mask file and its list twin. */
    static void add(Folder folder, String maskFile, String listFile, BitSet set, int width) {
        folder.offer(maskFile, Folder.line(Folder.READ_ONLY, () -> mask(set, width)))
                .offer(listFile, Folder.line(Folder.READ_ONLY, () -> list(set)));
    }
}
