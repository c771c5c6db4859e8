package io.fauxbric.gni;

/** {@code gni_mem_handle_t}. libfabric takes one apart and builds it again at the peer, so the layout is binding. */
public record MemoryHandle(long qword1, long qword2) {
    public static final MemoryHandle NONE = new MemoryHandle(0, 0);
    public static final int INDEXES = 1 << 12;
    public static final long MOST_PAGES = (1L << 28) - 1;

    private static final int PAGE_SHIFT = 12;
    private static final int INDEX_SHIFT = 52;
    private static final int PAGE_SIZE_SHIFT = 28;
    private static final int CRC_SHIFT = 56;
    private static final long READ_ONLY = 1L << 34;
    private static final long VMDH = 2L << 34;
    private static final int CRC_POLYNOMIAL = 0x8c;

    public static MemoryHandle of(long base, long bytes, int index, boolean readOnly, boolean virtual) {
        MemoryHandle bare = new MemoryHandle(
                base >>> PAGE_SHIFT | (long) index << INDEX_SHIFT,
                bytes >>> PAGE_SHIFT
                        | (long) PAGE_SHIFT << PAGE_SIZE_SHIFT
                        | (readOnly ? READ_ONLY : 0)
                        | (virtual ? VMDH : 0));
        return new MemoryHandle(bare.qword1, bare.qword2 | bare.crc() << CRC_SHIFT);
    }

    /** The address that stands for the region's first byte. */
    public long base() {
        return qword1 << PAGE_SHIFT;
    }

    public int index() {
        return (int) (qword1 >>> INDEX_SHIFT);
    }

    /** Whether the index is one that the program chose. */
    public boolean isVirtual() {
        return (qword2 & VMDH) != 0;
    }

    public boolean hasRightCrc() {
        return qword2 >>> CRC_SHIFT == crc();
    }

    private long crc() {
        long crc = 0;
        for (int bit = 0; bit < Long.SIZE + CRC_SHIFT; bit++) {
            long next = (bit < Long.SIZE ? qword1 >>> bit : qword2 >>> (bit - Long.SIZE)) ^ crc;
            crc = crc >>> 1 ^ (next & 1) * CRC_POLYNOMIAL;
        }
        return crc;
    }
}
