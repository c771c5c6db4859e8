package io.fauxbric.bridge.abi;

import io.fauxbric.bridge.abi.Struct.Part;
import io.fauxbric.bridge.abi.Struct.U32;
import io.fauxbric.bridge.abi.Struct.U64;

/** The queues that the stock rxe provider shares with its driver, from {@code rdma/rdma_user_rxe.h}. */
public final class Rxe {
    /** {@code RDMA_DRIVER_RXE}. */
    public static final int DRIVER_ID = 14;

    public static final int SEND_INLINE = 8;

    private Rxe() {}

    /** {@code mminfo}. */
    public static final class MmInfo {
        private static final Struct S = new Struct();
        public static final U64 OFFSET = S.u64();
        public static final U32 SIZE = S.u32();
        public static final int BYTES = S.skip(4).bytes();

        private MmInfo() {}
    }

    /** {@code rxe_queue_buf}, which the entries follow. */
    public static final class QueueBuf {
        private static final Struct S = new Struct();
        public static final U32 LOG2_ELEM_SIZE = S.u32();
        public static final U32 INDEX_MASK = S.u32();
        public static final U32 PRODUCER_INDEX = S.skip(120).u32();
        public static final U32 CONSUMER_INDEX = S.skip(124).u32();
        public static final int BYTES = S.skip(124).bytes();

        private QueueBuf() {}
    }

    /** {@code rxe_dma_info}, which the inline data or the SGEs follow. */
    public static final class DmaInfo {
        private static final Struct S = new Struct();
        public static final U32 LENGTH = S.u32();
        public static final U32 NUM_SGE = S.skip(8).u32();
        public static final int BYTES = S.skip(8).bytes();

        private DmaInfo() {}
    }

    /** {@code rxe_send_wqe}. */
    public static final class SendWqe {
        private static final Struct S = new Struct();
        public static final U64 WR_ID = S.u64();
        public static final U32 OPCODE = S.skip(4).u32();
        public static final U32 SEND_FLAGS = S.u32();
        public static final U32 EX = S.u32();
        public static final Part WR = S.part(120, 8);
        public static final Part DMA = S.skip(40).part(DmaInfo.BYTES, 8);
        public static final int BYTES = S.bytes();

        private SendWqe() {}
    }

    /** {@code rxe_recv_wqe}. */
    public static final class RecvWqe {
        private static final Struct S = new Struct();
        public static final U64 WR_ID = S.u64();
        public static final Part DMA = S.skip(8).part(DmaInfo.BYTES, 8);
        public static final int BYTES = S.bytes();

        private RecvWqe() {}
    }

    /** {@code rxe_send_wr.wr.rdma}. */
    public static final class Rdma {
        private static final Struct S = new Struct();
        public static final U64 REMOTE_ADDR = S.u64();
        public static final U32 RKEY = S.u32();
        public static final int BYTES = S.bytes();

        private Rdma() {}
    }

    /** {@code rxe_send_wr.wr.atomic}. */
    public static final class Atomic {
        private static final Struct S = new Struct();
        public static final U64 REMOTE_ADDR = S.u64();
        public static final U64 COMPARE_ADD = S.u64();
        public static final U64 SWAP = S.u64();
        public static final U32 RKEY = S.u32();
        public static final int BYTES = S.bytes();

        private Atomic() {}
    }

    /** {@code rxe_send_wr.wr.ud}. */
    public static final class Ud {
        private static final Struct S = new Struct();
        public static final U32 REMOTE_QPN = S.u32();
        public static final U32 REMOTE_QKEY = S.u32();
        public static final U32 AH_NUM = S.skip(4).u32();
        public static final int BYTES = S.bytes();

        private Ud() {}
    }

    /** {@code rxe_send_wr.wr.mw}. */
    public static final class Mw {
        private static final Struct S = new Struct();
        public static final U64 ADDR = S.u64();
        public static final U64 LENGTH = S.u64();
        public static final U32 MR_LKEY = S.u32();
        public static final U32 MW_RKEY = S.u32();
        public static final U32 RKEY = S.u32();
        public static final U32 ACCESS = S.u32();
        public static final int BYTES = S.bytes();

        private Mw() {}
    }
}
