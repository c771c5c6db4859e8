package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.core.base.Errno;

/**
 * What a client's descriptor stands for, like the kernel's {@code file_operations}. It lives until the last copy of
 * the descriptor is closed, in whichever process. Every method runs with the cluster's lock held.
 *
 * <p>A read or write that must wait returns {@link #WOULD_BLOCK}; the shim then sleeps until the file's {@link
 * Readiness} is set and calls again, unless the descriptor is non-blocking.
 */
public interface OpenFile {
    long WOULD_BLOCK = -Errno.EAGAIN.number();

    /** Answers with {@link Call#reply}. */
    default long read(Call call, long capacity) {
        throw Errno.EINVAL.because("the file cannot be read");
    }

    /** Takes {@link Call#data}, and returns how much of it. */
    default long write(Call call) {
        throw Errno.EINVAL.because("the file cannot be written");
    }

    default long ioctl(Call call, int request, long argument) {
        throw Errno.ENOTTY.because("the file has no ioctl");
    }

    /** What mapping the file gives. */
    default SharedMemory memory() {
        throw Errno.ENODEV.because("the file cannot be mapped");
    }

    /** Frees what the file holds. */
    void release();
}
