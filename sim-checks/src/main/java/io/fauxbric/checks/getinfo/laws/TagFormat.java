package io.fauxbric.checks.getinfo.laws;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** A {@code mem_tag_format}: after leading zeros, each run of equal bits is a field. */
final class TagFormat {
    private TagFormat() {}

    static boolean meets(long given, long asked) {
        List<Integer> have = widths(given);
        if (have.stream().allMatch(width -> width == 1)) {
            // Alternating bits are the generic format, which takes any mask.
            return Long.numberOfLeadingZeros(given) <= Long.numberOfLeadingZeros(asked);
        }
        Iterator<Integer> fields = have.iterator();
        for (int width : widths(asked)) {
            do {
                if (!fields.hasNext()) {
                    return false;
                }
            } while (fields.next() < width);
        }
        return true;
    }

    private static List<Integer> widths(long format) {
        List<Integer> widths = new ArrayList<>();
        for (long rest = format; rest != 0; ) {
            int width = Long.numberOfTrailingZeros((rest & 1) == 0 ? rest : ~rest);
            widths.add(width);
            rest = width == Long.SIZE ? 0 : rest >>> width;
        }
        return widths;
    }
}
