package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.NextCpu;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.memory.Memory;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** A client's address space, as the adapter's DMA sees it. */
public record ClientMemory(ProcessMemory process, boolean pinned) implements Memory {
    @Override
    public Result read(long address, MemorySegment to) {
        return result(process.read(address, to.address(), to.byteSize(), pinned));
    }

    @Override
    public Result write(long address, MemorySegment from) {
        return result(process.write(address, from.address(), from.byteSize(), pinned));
    }

    @Override
    public void offerToAnotherCore(Runnable work) {
        NextCpu.offer(work);
    }

    private static Result result(@Nullable Errno failure) {
        return failure == null ? Result.DONE : failure == Errno.ESRCH ? Result.GONE : Result.FAULT;
    }
}
