package io.fauxbric.bridge.abi;

/** {@code struct stat} of x86-64, from {@code asm/stat.h}, and the file types of {@code linux/stat.h}. */
public final class Stat {
    public static final int S_IFIFO = 0010000;
    public static final int S_IFCHR = 0020000;
    public static final int S_IFDIR = 0040000;
    public static final int S_IFREG = 0100000;
    public static final int S_IFLNK = 0120000;

    private static final Struct LAYOUT = new Struct();
    public static final Struct.U64 DEV = LAYOUT.u64();
    public static final Struct.U64 INO = LAYOUT.u64();
    public static final Struct.U64 NLINK = LAYOUT.u64();
    public static final Struct.U32 MODE = LAYOUT.u32();
    public static final Struct.U64 RDEV = LAYOUT.skip(12).u64();
    public static final Struct.U64 SIZE = LAYOUT.u64();
    public static final Struct.U64 BLKSIZE = LAYOUT.u64();
    public static final Struct.U64 ATIME = LAYOUT.skip(8).u64();
    public static final Struct.U64 MTIME = LAYOUT.skip(8).u64();
    public static final Struct.U64 CTIME = LAYOUT.skip(8).u64();
    public static final int BYTES = LAYOUT.skip(32).bytes();

    private Stat() {}

    /** A device number, as {@code makedev} packs it. */
    public static long device(int major, int minor) {
        return (minor & 0xffL) | (long) major << 8 | (minor & ~0xffL) << 12;
    }
}
