package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.system.Terminal.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The examples that the README and docs/ci.md show, each run in a copy. */
class RecipesTest {
    private static final Path EXAMPLES = Programs.CHECKOUT.resolve("examples");

    @TempDir
    Path home;

    @Test
    void ctest() throws IOException {
        assertThat(inCopyOf("c", "cmake -B build && cmake --build build && ctest --test-dir build --output-on-failure"))
                .contains("0 tests failed out of 2");
    }

    @Test
    void pytest() throws IOException {
        assertThat(inCopyOf("pytest", "fauxbric run -- pytest --basetemp=scratch"))
                .contains("2 passed");
    }

    @Test
    void goTest() throws IOException {
        assertThat(inCopyOf("go", "GOCACHE=$PWD/cache go test -v")).contains("--- PASS: TestActive");
    }

    @Test
    void theSampleRecordingReplaysItsFlap() throws IOException {
        assertThat(inCopyOf("recording", """
                        for time in 60s 120s 210s; do
                            fauxbric run -s ibstat.txt -s dmesg.txt --from $time --to $time -- ibv_devinfo | grep -o 'PORT_[A-Z]*'
                        done""")).isEqualTo("PORT_ACTIVE\nPORT_DOWN\nPORT_ACTIVE\n");
    }

    @ParameterizedTest
    @CsvSource({
        "README.md, junit/src/test/java/PulledCableTest.java, @WithCluster",
        "docs/ci.md, c/CMakeLists.txt, enable_testing",
        "docs/ci.md, pytest/test_port.py, STATE =",
        "docs/ci.md, go/port_test.go, func",
        "docs/ci.md, github/rdma.yml, name"
    })
    void aPageShowsTheFileAsItIs(String page, String file, String firstShown) throws IOException {
        String text = Files.readString(EXAMPLES.resolve(file));
        assertThat(Programs.CHECKOUT.resolve(page)).content().contains(text.substring(text.indexOf(firstShown)));
    }

    private String inCopyOf(String example, String script) throws IOException {
        Shell.run(new ProcessBuilder("cp", "-r", EXAMPLES.resolve(example).toString(), home.toString()))
                .successfulOut();
        Result result = new Terminal(home).type("cd " + example + "\n" + script);
        assertThat(result.status()).as("status of %s", result).isZero();
        return result.out();
    }
}
