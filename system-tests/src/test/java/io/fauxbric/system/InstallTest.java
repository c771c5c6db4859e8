package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.system.Terminal.Result;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What docs/install.md says of hosts and shells. scripts/try-archive tries the archive itself. */
class InstallTest {
    @TempDir
    Path home;

    private Terminal terminal;

    @BeforeEach
    void open() throws IOException {
        terminal = new Terminal(home);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"bridge/libfauxbric.so", "bridge/ugni/lib/libugni.so.0", "checks/getinfo/driver/getinfo-driver"})
    void aNativeFileNeedsNothingNewerThanGlibc228(String name) throws IOException {
        try (InputStream file = getClass().getResourceAsStream("/io/fauxbric/" + name)) {
            Files.copy(file, home.resolve("native"));
        }
        assertThat(terminal.type("objdump -T native | grep GLIBC_").out().lines())
                .isNotEmpty()
                .filteredOn(symbol -> symbol.matches(".*GLIBC_2\\.(29|[3-9]\\d).*"))
                .as("symbols that need a line in versions.h")
                .isEmpty();
    }

    @Test
    void theLauncherRefusesAnotherProcessor() {
        assertThat(terminal.type("unset FAUXBRIC_BUILD; setarch i686 fauxbric demo"))
                .isEqualTo(new Result(125, "", "fauxbric: this needs Linux on x86-64, and the host is Linux i686\n"));
    }

    @Test
    void theLauncherRefusesAPathWithAColon() {
        Result result =
                terminal.type("unset FAUXBRIC_BUILD; mkdir a:b; cp 'a build/bin/fauxbric' a:b; a:b/fauxbric list");
        assertThat(result.err()).contains("path with a colon");
        assertThat(result.status()).isEqualTo(125);
    }

    @Test
    void javaRefusesAnotherProcessorBeforeAnySystemCall() {
        Result result = terminal.type(
                "'a build/jdk/bin/java' -Dos.arch=aarch64 -cp 'a build/lib/sim-cli.jar' io.fauxbric.cli.Main demo");
        assertThat(result.err()).endsWith("only under Linux on x86-64, and this is Linux on aarch64\n");
        assertThat(result.status()).isEqualTo(125);
    }

    @Test
    void bashCompletesCommandsOptionsAndScenarios() {
        Result result = terminal.type("""
                source <(fauxbric completion)
                for COMP_LINE in 'fauxbric doc' 'fauxbric run --str' 'fauxbric show -s fat' 'fauxbric run -s pul'; do
                    COMP_WORDS=($COMP_LINE) COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                    _complete_fauxbric
                    echo "${COMPREPLY[@]}"
                done
                """);
        assertThat(result.out().lines()).containsExactly("doctor", "--strict", "fat-tree:16", "pulled-cable");
    }
}
