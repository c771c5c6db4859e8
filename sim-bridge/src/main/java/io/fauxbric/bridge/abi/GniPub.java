package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U16;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U64;
import io.fauxbric.gni.MemoryHandle;
import java.lang.foreign.MemorySegment;

/** The structures of {@code gni_pub.h}. */
public final class GniPub {
    public static final int CQ_BLOCKING = 1;
    public static final int DLVMODE_IN_ORDER = 3;
    public static final int RDMAMODE_FENCE = 2;
    public static final int SMSG_TYPE_MBOX = 1;
    public static final int SMSG_TYPE_MBOX_AUTO_RETRANSMIT = 2;

    private GniPub() {}

    /** {@code gni_mem_handle_t}. */
    public static final class Handle {
        private static final Struct S = new Struct();
        private static final U64 QWORD1 = S.u64();
        private static final U64 QWORD2 = S.u64();
        public static final int BYTES = S.bytes();

        private Handle() {}

        public static MemoryHandle get(MemorySegment struct) {
            return new MemoryHandle(QWORD1.get(struct), QWORD2.get(struct));
        }

        public static MemorySegment set(MemorySegment struct, MemoryHandle handle) {
            QWORD1.set(struct, handle.qword1());
            QWORD2.set(struct, handle.qword2());
            return struct;
        }
    }

    /** {@code gni_smsg_attr_t}. */
    public static final class SmsgAttr {
        private static final Struct S = new Struct();
        public static final U32 TYPE = S.u32();
        public static final U64 BUFFER = S.u64();
        public static final U32 BUFFER_BYTES = S.u32();
        public static final Part HANDLE = S.part(Handle.BYTES, Long.BYTES);
        public static final U32 OFFSET = S.u32();
        public static final U16 CREDITS = S.u16();
        public static final U32 LONGEST = S.u32();
        public static final int BYTES = S.bytes();

        private SmsgAttr() {}
    }

    /** {@code gni_post_descriptor_t}. */
    public static final class Descriptor {
        private static final Struct S = new Struct();
        public static final U64 NEXT = S.u64();
        public static final U64 POST_ID = S.skip(8).u64();
        public static final U32 TYPE = S.skip(10).u32();
        public static final U16 CQ_MODE = S.u16();
        public static final U16 DELIVERY_MODE = S.u16();
        public static final U64 LOCAL = S.u64();
        public static final Part LOCAL_HANDLE = S.part(Handle.BYTES, Long.BYTES);
        public static final U64 REMOTE = S.u64();
        public static final Part REMOTE_HANDLE = S.part(Handle.BYTES, Long.BYTES);
        public static final U64 LENGTH = S.u64();
        public static final U16 RDMA_MODE = S.u16();
        public static final U64 SOURCE_CQ = S.u64();
        public static final U64 FLAG_VALUE = S.u64();
        public static final U64 FLAG_ADDRESS = S.u64();
        public static final U32 COMMAND = S.u32();
        public static final U64 FIRST = S.u64();
        public static final U64 SECOND = S.u64();
        public static final U64 CQ_WRITE = S.u64();
        public static final int BYTES = S.skip(16).bytes();

        private Descriptor() {}
    }

    /** The {@code gni_ct_*_post_descriptor_t} of puts, gets and atomics, each of which extends the one before. */
    public static final class Link {
        private static final Struct S = new Struct();
        public static final U64 NEXT = S.u64();
        public static final U64 ENDPOINT = S.u64();
        public static final U64 LENGTH = S.u64();
        public static final U64 REMOTE = S.u64();
        public static final Part REMOTE_HANDLE = S.part(Handle.BYTES, Long.BYTES);
        public static final U64 LOCAL = S.u64();
        public static final int PUT_BYTES = S.bytes();
        public static final Part LOCAL_HANDLE = S.part(Handle.BYTES, Long.BYTES);
        public static final int GET_BYTES = S.bytes();
        public static final U32 COMMAND = S.u32();
        public static final U64 FIRST = S.u64();
        public static final U64 SECOND = S.u64();
        public static final int AMO_BYTES = S.bytes();

        private Link() {}
    }
}
