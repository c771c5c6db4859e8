package io.fauxbric.gni;

/** An atomic memory operation: a {@code gni_fma_cmd_type_t} and its operands. */
public record Atomic(int command, long first, long second) {
    public static final Atomic NONE = new Atomic(0, 0, 0);

    private static final int SECOND_GENERATION = 0x40;
    private static final int NO_FETCH = 0x100;
    private static final int SHORT = 0x200;
    private static final int FIRST_CACHED = 0x10;
    private static final int SECOND_CACHED = 0x20;

    /** What is stored, with the code of its fetching 64-bit form in each generation; 0 where it has none. */
    public enum Operation {
        ADD(0x8, 0x55),
        AND(0x9, 0x41),
        OR(0xa, 0x43),
        XOR(0xb, 0x45),
        /** (old AND first) XOR second. */
        AND_XOR(0xc, 0x49),
        /** The second operand, if the old value equals the first. */
        COMPARE_SWAP(0xd, 0x4b),
        SWAP(0, 0x47),
        MIN(0, 0x51),
        MAX(0, 0x53),
        FLOAT_MIN(0, 0x59),
        FLOAT_MAX(0, 0x5b),
        FLOAT_ADD(0, 0x5d);

        private final int firstCode;
        private final int secondCode;

        Operation(int firstCode, int secondCode) {
            this.firstCode = firstCode;
            this.secondCode = secondCode;
        }

        public boolean isOnGemini() {
            return firstCode != 0;
        }
    }

    /** The fetching form that both NICs have. */
    public static Atomic firstGeneration(Operation operation, long first, long second) {
        return new Atomic(operation.firstCode, first, second);
    }

    /** The fetching form of Aries, on 4 or 8 bytes. */
    public static Atomic secondGeneration(Operation operation, int bytes, long first, long second) {
        return new Atomic(operation.secondCode + (bytes == Integer.BYTES ? SHORT - 1 : 0), first, second);
    }

    public Atomic withoutFetch() {
        return new Atomic(command | NO_FETCH, first, second);
    }

    public boolean fetches() {
        return (command & NO_FETCH) == 0;
    }

    public boolean isSecondGeneration() {
        return (command & SECOND_GENERATION) != 0;
    }

    public int bytes() {
        return (command & SHORT) != 0 ? Integer.BYTES : Long.BYTES;
    }

    /** Fails with {@code INVALID_PARAM} for a command that the header does not have. */
    public Operation operation() {
        int code = command & ~NO_FETCH & ~(isSecondGeneration() ? SECOND_CACHED : FIRST_CACHED);
        for (Operation each : Operation.values()) {
            boolean matches = isSecondGeneration()
                    ? code == each.secondCode || code == each.secondCode + SHORT - 1
                    : each.isOnGemini() && code == each.firstCode && (fetches() || each != Operation.COMPARE_SWAP);
            if (matches) {
                return each;
            }
        }
        throw ReturnCode.INVALID_PARAM.because("no atomic has the command " + command);
    }
}
