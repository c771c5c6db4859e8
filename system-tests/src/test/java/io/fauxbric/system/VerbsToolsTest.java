package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fauxbric.core.catalogue.Catalogue;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The stock verbs programs, on InfiniBand and on RoCE, with their traffic seen on the port's counters. */
class VerbsToolsTest {
    private static final String ROCE = "connectx-6-dx";

    static Stream<Arguments> programs() {
        Stream<String> perftest = Stream.of("send", "write", "read", "atomic")
                .flatMap(verb -> Stream.of("ib_" + verb + "_lat", "ib_" + verb + "_bw"))
                .flatMap(program ->
                        program.startsWith("ib_write") ? Stream.of(program) : Stream.of(program, program + " -e"))
                .map(program -> program + " -n 200");
        Stream<String> pingpongs =
                Stream.of("rc", "uc", "ud", "srq").map(type -> "ibv_" + type + "_pingpong -c -n 200");
        return Stream.concat(pingpongs, perftest)
                .flatMap(program -> Stream.of(
                        Arguments.of(Catalogue.DEFAULT_ADAPTER, program),
                        // RoCE has no LIDs, so these programs need a GID there, as they do on hardware.
                        Arguments.of(ROCE, program + (program.startsWith("ibv_") ? " -g 3" : ""))));
    }

    @ParameterizedTest
    @MethodSource("programs")
    void runsWithoutAWarning(String model, String program) {
        try (Shell shell = Shell.pair(model)) {
            assertThat(shell.run(TwoSides.line(program)).quietOut())
                    .containsAnyOf("200 iters in", " 200 ")
                    .doesNotContain("invalid data");
            assertThat(TwoSides.bytesOnTheWire(shell)).isGreaterThan(200 * 32);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {Catalogue.DEFAULT_ADAPTER, ROCE})
    void pyverbsHasNoFailure(String model, @TempDir Path folder) {
        Path suite = Path.of("/usr/share/doc/rdma-core/tests");
        assumeTrue(
                Files.exists(suite.resolve("run_tests.py")),
                "this system leaves out /usr/share/doc, where rdma-core keeps the suite");
        try (Shell shell = Shell.pair(model)) {
            Shell.Result result = shell.run(
                    "cd '" + folder + "' && cp -rL " + suite
                            + " . && { gunzip tests/*.gz; rm tests/test_mlx5_*; }; /usr/bin/python3 tests/run_tests.py --dev mlx5_0");
            Matcher totals = Pattern.compile("Ran (\\d+) tests.*\\nOK \\(skipped=(\\d+)\\)", Pattern.DOTALL)
                    .matcher(result.err());
            assertThat(totals.find()).as(result.err()).isTrue();
            assertThat(Integer.parseInt(totals.group(1)) - Integer.parseInt(totals.group(2)))
                    .isGreaterThanOrEqualTo(103);
        }
    }
}
