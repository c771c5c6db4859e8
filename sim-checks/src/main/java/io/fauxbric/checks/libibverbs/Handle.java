package io.fauxbric.checks.libibverbs;

import io.fauxbric.core.base.Errno;
import java.lang.foreign.MemorySegment;

/** An object of the library's. Once closed it refuses to be used, where C would touch freed memory. */
abstract class Handle implements AutoCloseable {
    final NativeContext context;
    private final Native.Function destructor;
    private long pointer;

    Handle(NativeContext context, long pointer, Native.Function destructor) {
        this.context = context;
        this.pointer = pointer;
        this.destructor = destructor;
        context.handles.add(this);
    }

    final long pointer() {
        if (pointer == 0) {
            throw Errno.EINVAL.because("the object is closed");
        }
        return pointer;
    }

    /** The pointer behind one of the interface's objects, which must be of the same context as this one. */
    final long pointerOf(Object other) {
        if (other instanceof Handle handle && handle.context == context) {
            return handle.pointer();
        }
        throw Errno.EINVAL.because("the object belongs to another context");
    }

    final MemorySegment fields() {
        return Native.view(pointer(), Layouts.Fields.BYTES);
    }

    @Override
    public void close() {
        if (pointer != 0) {
            destructor.run(pointer);
            pointer = 0;
            context.handles.remove(this);
        }
    }
}
