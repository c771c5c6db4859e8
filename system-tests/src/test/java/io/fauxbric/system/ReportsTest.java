package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** {@code --json}, and what a command shows while it works. */
class ReportsTest {
    private Terminal terminal;

    @BeforeEach
    void open(@TempDir Path home) throws IOException {
        terminal = new Terminal(home);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            list                                  | list          | /adapters/0/fabric               | "InfiniBand"
            show --event 'link down switch1/2'    | show          | /links/1                         | {"ends":["node2/mlx5_0/1","switch1/2"],"health":"down","rate":null,"errors":{"link_downed":1}}
            show -s pair:aries                    | show          | /nodes/0/adapters/0/ports/0/link_layer | "aries"
            doctor                                | doctor        | /checks/1                        | {"name":"share memory","passed":true,"required":true,"evidence":"","fix":""}
            import pair -o c.yaml                 | import        | /output                          | "c.yaml"
            check gni                             | check-gni     | /targets/3/failures              | []
            check verbs --case atomic --sequences 1 | check-verbs | /suites/1/cases/0/standing       | "pass"
            check getinfo --provider tcp --tries 1 | check-getinfo | /run/wanted                     | "tcp"
            """)
    void aReportIsOneVersionedDocument(String command, String format, String field, String value) {
        Terminal.Result result = terminal.type("fauxbric " + command + " --json");
        assertThat(result.err()).isEmpty();
        JsonNode document = JsonMapper.shared().readTree(result.out());
        assertThat(document.at("/format").asString()).isEqualTo("fauxbric-" + format);
        assertThat(document.at("/version").asInt()).isEqualTo(1);
        assertThat(document.at(field)).as(result.out()).hasToString(value);
    }

    @Test
    void longWorkShowsProgressOnATerminalAlone() {
        // The scenario arrives only once the bar has been seen, by which time the other command has waited as long.
        Terminal.Result result = terminal.type("""
                mkfifo piped shown
                fauxbric show -s ./piped >/dev/null & exec 3>piped
                script -qfec 'fauxbric show -s ./shown >text' screen >/dev/null 3>&- & exec 4>shown
                until grep -qs reading screen; do sleep 0.05; done
                for to in 3 4; do echo 'nodes: {a: {adapters: aries}}' >&$to; done
                exec 3>&- 4>&-; wait; cat text
                """);
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).contains("port 1", " aries").doesNotContain("reading", "unspecified");
    }
}
