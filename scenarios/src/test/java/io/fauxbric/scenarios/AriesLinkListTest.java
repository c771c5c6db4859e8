package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.spec.NodeSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AriesLinkListTest {
    private static final String LIST = """
            c0-0c0s0a0l00(0:0:0) blue -> c3-1c2s15a0l10(33:5:15)
            c0-0c0s0a0l04(0:0:0) blue -> unused
            c0-0c0s0a0l50(0:0:0) ptile -> processor
            c3-1c2s15a0l10(33:5:15) blue -> c0-0c0s0a0l00(0:0:0)
            """;

    @TempDir
    Path folder = Path.of("");

    private ClusterSpec load(String text) throws IOException {
        return Scenarios.load(Files.writeString(folder.resolve("links"), text)).cluster();
    }

    /** A recording of xtdb2proc gives the nids of these coordinates. */
    @Test
    void coordinatesGiveNids() throws IOException {
        ClusterSpec spec = load(LIST);
        assertThat(spec.nodes())
                .extracting(NodeSpec::name)
                .endsWith("nid00003", "nid13052", "nid13053", "nid13054", "nid13055");
        assertThat(spec.nodes().getLast().adapters().getFirst().description()).isEqualTo("c3-1c2s15n3");
        assertThat(spec.cables()).hasSize(9);
    }

    @Test
    void aPastedListIsTheSameMachine() throws IOException {
        String pasted = "\ufeffsmw:~> rtr --interconnect\n\n"
                + LIST.toUpperCase(Locale.ROOT).indent(2) + "smw:~> ";
        assertThat(load(pasted.replace("\n", "\r\n")).cables())
                .isEqualTo(load(LIST).cables());
    }

    @Test
    void aDamagedListIsRefusedAtItsLine() {
        assertThatThrownBy(() -> load(LIST.substring(0, LIST.indexOf("\nc3"))))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("links:1", "complete");
        assertThatThrownBy(() -> load(LIST.replace("unused", "what")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("links:2");
    }
}
