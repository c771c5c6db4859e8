package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.system.Terminal.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code fauxbric run} as a wrapper: the command must not notice the JVM. */
class RunCommandTest {
    private Terminal terminal;

    @BeforeEach
    void open(@TempDir Path home) throws IOException {
        terminal = new Terminal(home);
    }

    @Test
    void passesOnStreamsDescriptorsAndStatus() {
        assertThat(terminal.type("echo in | fauxbric run -- sh -c 'cat; cat <&7; echo err >&2; exit 42' 7<<<seven"))
                .isEqualTo(new Result(42, "in\nseven\n", "err\n"));
    }

    @Test
    void passesOnArgumentsAndVariablesByteForByte() {
        assertThat(terminal.type("""
                echo expanded > file
                X=$'\\xfe' LC_ALL=C JAVA_TOOL_OPTIONS=-bad LD_PRELOAD=libm.so.6 fauxbric run \\
                    sh -c 'printf "%s|" "$@" "$X" $LC_ALL $JAVA_TOOL_OPTIONS; echo $LD_PRELOAD | grep -o libm.so.6' \\
                    - $'\\xff\\xc3\\xa9' '' @file -s -- --help | cat -v
                """))
                .isEqualTo(new Result(0, "M-^?M-CM-)||@file|-s|--|--help|M-~|C|-bad|libm.so.6\n", ""));
    }

    @Test
    void keepsTheUsersLimitOnDescriptors() {
        assertThat(terminal.type("ulimit -Sn 500; fauxbric run -- sh -c 'ulimit -Sn'"))
                .isEqualTo(new Result(0, "500\n", ""));
    }

    @Test
    void keepsIgnoredSignalsIgnoredAndBlocksNone() {
        assertThat(terminal.type("trap '' HUP PIPE; fauxbric run -- env --list-signal-handling true")
                        .err())
                .isEqualTo(terminal.type("trap '' HUP PIPE; env --list-signal-handling true")
                        .err())
                .contains("HUP", "PIPE");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            fauxbric run -- no-such-command                         | 127 | fauxbric: no-such-command: command not found
            touch plain; fauxbric run -- ./plain                    | 126 | fauxbric: ./plain: Permission denied
            echo 'exit 3' >old; chmod +x old; fauxbric run -- ./old | 3   | ""
            fauxbric run -- sh -c 'kill -KILL $$'                   | 137 | ""
            """)
    void endsWithTheStatusThatAShellWouldGive(String script, int status, String message) {
        assertThat(terminal.type(script)).isEqualTo(new Result(status, "", message.isEmpty() ? "" : message + "\n"));
    }

    @ParameterizedTest
    @CsvSource({"INT, 130", "TERM, 143", "HUP, 129"})
    void passesOnASignal(String signal, int status) {
        assertThat(terminal.type("fauxbric run -- sh -c 'kill -" + signal + " $PPID; exec sleep 600'"))
                .isEqualTo(new Result(status, "", ""));
    }

    @Test
    void controlCReachesTheCommandOnce() {
        Result result = terminal.type("""
                cat > count <<'END'
                trap 'echo caught >> log' INT
                touch ready
                until [ -e log ]; do sleep 0.05; done
                sleep 0.5
                exit 7
                END
                (until [ -e ready ]; do sleep 0.05; done; printf '\\003') |
                    script -qec 'exec fauxbric run -- sh count' /dev/null >/dev/null
                echo $?; cat log
                """);
        assertThat(result.out()).isEqualTo("7\ncaught\n");
    }

    @Test
    void endsADaemonThatIgnoresSignalsButNotTheCallersOwnPipeline() {
        Result result = terminal.type("""
                fauxbric run -- sh -c 'trap "" TERM; setsid sleep 600 & echo $!' > >(cat >partial; mv partial pid)
                until [ -e pid ]; do sleep 0.05; done
                test -s pid && ! test -e /proc/$(cat pid)
                """);
        assertThat(result).isEqualTo(new Result(0, "", ""));
    }
}
