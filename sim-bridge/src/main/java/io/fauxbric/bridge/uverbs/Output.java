package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.abi.Struct;
import io.fauxbric.bridge.server.ProcessMemory;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.MemorySegment;

/** A buffer in the caller for part of a command's answer. */
record Output(ProcessMemory memory, long address, int bytes) {
    /** Fills it with these structures, cut to fit or followed by zeros. */
    void write(MemorySegment... parts) {
        MemorySegment all = Struct.zeroed(bytes);
        long at = 0;
        for (MemorySegment part : parts) {
            long length = Math.min(part.byteSize(), bytes - at);
            MemorySegment.copy(part, 0, all, at, length);
            at += length;
        }
        memory.copyOut(address, all);
    }

    void writeInt(int value) {
        write(MemorySegment.ofArray(new int[] {value}));
    }

    /** Checks, before anything is made, that the answer will fit. */
    Output require(int needed) {
        if (bytes < needed) {
            throw Errno.EINVAL.because("the driver's answer needs " + needed + " bytes");
        }
        return this;
    }
}
