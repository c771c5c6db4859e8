package io.fauxbric.checks.libugni;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.checks.Downcall;
import io.fauxbric.core.base.InputException;
import io.fauxbric.gni.Codes;
import io.fauxbric.gni.ReturnCode;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.Set;
import java.util.stream.Stream;

/** Calls a loaded libugni. */
record Library(SymbolLookup symbols) {
    /** Each argument is a number, or a segment that stands for its address. */
    long value(String function, Object... arguments) {
        MemorySegment address =
                symbols.find(function).orElseThrow(() -> new InputException("the library has no function " + function));
        long[] words = Arrays.stream(arguments)
                .mapToLong(
                        each -> each instanceof MemorySegment segment ? segment.address() : ((Number) each).longValue())
                .toArray();
        try {
            return Downcall.call(function, address, words);
        } finally {
            Reference.reachabilityFence(arguments);
        }
    }

    /** Throws for any code but success and those that are {@code expected}. */
    ReturnCode call(String function, Set<ReturnCode> expected, Object... arguments) {
        ReturnCode code = Codes.constant(ReturnCode.class, value(function, arguments) & 0xffff_ffffL);
        code.unless(code == ReturnCode.SUCCESS || expected.contains(code), function);
        return code;
    }

    void run(String function, Object... arguments) {
        call(function, Set.of(), arguments);
    }

    /** For a function whose last parameter takes its result, which is of up to 8 bytes. */
    long get(String function, Object... arguments) {
        MemorySegment result = word();
        run(function, Stream.concat(Arrays.stream(arguments), Stream.of(result)).toArray());
        return result.get(JAVA_LONG, 0);
    }

    static MemorySegment word() {
        return struct(Long.BYTES);
    }

    static MemorySegment struct(long bytes) {
        return Arena.ofAuto().allocate(bytes, Long.BYTES);
    }

    static MemorySegment copy(byte[] bytes) {
        return Arena.ofAuto().allocateFrom(JAVA_BYTE, bytes);
    }
}
