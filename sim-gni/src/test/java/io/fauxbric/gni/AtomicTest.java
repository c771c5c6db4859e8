package io.fauxbric.gni;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AtomicTest {
    @ParameterizedTest
    @CsvSource({
        "0x008, ADD, 8, true",
        "0x11c, AND_XOR, 8, false",
        "0x24a, COMPARE_SWAP, 4, true",
        "0x37c, FLOAT_ADD, 4, false",
        "0x071, MIN, 8, true"
    })
    void commandsMeanWhatTheHeaderSays(String command, Atomic.Operation operation, int bytes, boolean fetches) {
        Atomic atomic = new Atomic(Integer.decode(command), 0, 0);
        assertThat(List.<Object>of(atomic.operation(), atomic.bytes(), atomic.fetches()))
                .containsExactly(operation, bytes, fetches);
    }

    /** The header has 22 commands of the first generation and 96 of the second. */
    @Test
    void noOtherCommandExists() {
        assertThat(IntStream.range(0, 0x1000).filter(AtomicTest::exists)).hasSize(22 + 96);
    }

    private static boolean exists(int command) {
        try {
            return new Atomic(command, 0, 0).operation() != null;
        } catch (GniException _) {
            return false;
        }
    }
}
