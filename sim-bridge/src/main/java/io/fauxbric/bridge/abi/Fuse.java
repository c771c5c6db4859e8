package io.fauxbric.bridge.abi;

/** The messages of {@code /dev/fuse} that a read-only file system needs, from {@code linux/fuse.h}. */
public final class Fuse {
    public static final int MAJOR = 7;
    /** Linux 4.9's. */
    public static final int MINOR = 26;

    public static final int MIN_READ_BUFFER = 8192;
    public static final int FOPEN_DIRECT_IO = 1;

    public static final int LOOKUP = 1;
    public static final int FORGET = 2;
    public static final int GETATTR = 3;
    public static final int READLINK = 5;
    public static final int OPEN = 14;
    public static final int READ = 15;
    public static final int STATFS = 17;
    public static final int RELEASE = 18;
    public static final int INIT = 26;
    public static final int OPENDIR = 27;
    public static final int READDIR = 28;
    public static final int RELEASEDIR = 29;
    public static final int INTERRUPT = 36;
    public static final int BATCH_FORGET = 42;

    private Fuse() {}

    public static final class InHeader {
        private static final Struct S = new Struct();
        public static final Struct.U32 OPCODE = S.skip(4).u32();
        public static final Struct.U64 UNIQUE = S.u64();
        public static final Struct.U64 NODEID = S.u64();
        public static final Struct.U32 PID = S.skip(8).u32();
        public static final int BYTES = S.bytes();

        private InHeader() {}
    }

    public static final class OutHeader {
        private static final Struct S = new Struct();
        public static final Struct.U32 LEN = S.u32();
        public static final Struct.U32 ERROR = S.u32();
        public static final Struct.U64 UNIQUE = S.u64();
        public static final int BYTES = S.bytes();

        private OutHeader() {}
    }

    public static final class InitOut {
        private static final Struct S = new Struct();
        public static final Struct.U32 MAJOR = S.u32();
        public static final Struct.U32 MINOR = S.u32();
        public static final int BYTES = S.skip(56).bytes();

        private InitOut() {}
    }

    public static final class Attr {
        private static final Struct S = new Struct();
        public static final Struct.U64 INO = S.u64();
        public static final Struct.U64 SIZE = S.u64();
        public static final Struct.U64 ATIME = S.skip(8).u64();
        public static final Struct.U64 MTIME = S.u64();
        public static final Struct.U64 CTIME = S.u64();
        public static final Struct.U32 MODE = S.skip(12).u32();
        public static final Struct.U32 NLINK = S.u32();
        public static final int BYTES = S.skip(20).bytes();

        private Attr() {}
    }

    /** The fields passed over say how long the kernel may cache it, and stay 0. */
    public static final class EntryOut {
        private static final Struct S = new Struct();
        public static final Struct.U64 NODEID = S.u64();
        public static final Struct.Part ATTR = S.skip(32).part(Attr.BYTES, 8);
        public static final int BYTES = S.bytes();

        private EntryOut() {}
    }

    public static final class AttrOut {
        private static final Struct S = new Struct();
        public static final Struct.Part ATTR = S.skip(16).part(Attr.BYTES, 8);
        public static final int BYTES = S.bytes();

        private AttrOut() {}
    }

    public static final class OpenOut {
        private static final Struct S = new Struct();
        public static final Struct.U64 FH = S.u64();
        public static final Struct.U32 OPEN_FLAGS = S.u32();
        public static final int BYTES = S.bytes();

        private OpenOut() {}
    }

    /** {@code fuse_release_in} starts with the same handle. */
    public static final class ReadIn {
        private static final Struct S = new Struct();
        public static final Struct.U64 FH = S.u64();
        public static final Struct.U64 OFFSET = S.u64();
        public static final Struct.U32 SIZE = S.u32();

        private ReadIn() {}
    }

    /** The name follows, padded to 8 bytes. */
    public static final class Dirent {
        private static final Struct S = new Struct();
        public static final Struct.U64 INO = S.u64();
        public static final Struct.U64 OFF = S.u64();
        public static final Struct.U32 NAMELEN = S.u32();
        public static final Struct.U32 TYPE = S.u32();
        public static final int BYTES = S.bytes();

        private Dirent() {}
    }

    public static final class StatfsOut {
        private static final Struct S = new Struct();
        public static final Struct.U32 BSIZE = S.skip(40).u32();
        public static final Struct.U32 NAMELEN = S.u32();
        public static final int BYTES = S.skip(32).bytes();

        private StatfsOut() {}
    }
}
