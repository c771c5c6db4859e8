package io.fauxbric.checks;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;
import java.util.Collections;

/**
 * Calls C. Every function that the checks need takes at most seven integers or pointers, so one downcall handle serves
 * them all; each further shape would cost a noticeable time to link.
 */
public final class Downcall {
    private static final int ARGUMENTS = 7;
    private static final MethodHandle CALL = Linker.nativeLinker()
            .downcallHandle(
                    FunctionDescriptor.of(
                            JAVA_LONG, Collections.nCopies(ARGUMENTS, JAVA_LONG).toArray(MemoryLayout[]::new)),
                    Linker.Option.captureCallState("errno"))
            .asSpreader(long[].class, ARGUMENTS);
    private static final long ERRNO_OFFSET =
            Linker.Option.captureStateLayout().byteOffset(MemoryLayout.PathElement.groupElement("errno"));
    private static final ThreadLocal<MemorySegment> STATE =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(Linker.Option.captureStateLayout()));

    private Downcall() {}

    public static long call(String name, MemorySegment function, long... arguments) {
        try {
            return (long) CALL.invokeExact(function, STATE.get(), Arrays.copyOf(arguments, ARGUMENTS));
        } catch (Throwable e) {
            throw new IllegalStateException("cannot call " + name, e);
        }
    }

    /** As this thread's last call left it. */
    public static int errno() {
        return STATE.get().get(JAVA_INT, ERRNO_OFFSET);
    }
}
