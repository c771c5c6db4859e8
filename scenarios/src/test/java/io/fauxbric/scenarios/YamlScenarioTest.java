package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Event;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class YamlScenarioTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "nodes: node[1-2]",
                "nodes: [node1, node2]",
                "nodes:\n  node1:\n  node2: {adapters: connectx-6}",
                "nodes:\n- node1\n- node2: {}"
            })
    void aPairTakesOneLine(String yaml) {
        assertThat(Scenarios.parse(yaml, "c.yaml")).isEqualTo(Scenarios.load("pair"));
    }

    @Test
    void aFileOfEventsJoinsAnotherScenario(@TempDir Path folder) throws IOException {
        Path faults = Files.writeString(folder.resolve("faults.yaml"), "events: link down node2/mlx5_0/1");
        assertThat(Scenarios.load(List.of(faults.toString(), "pair")).events())
                .containsExactly(Event.parse("link down node2/mlx5_0/1"));
    }

    @Test
    void aPortCanBeLeftWithNoCable() {
        String yaml = "nodes: {a: {adapters: {ports: 2, port: {1: {cabled: false}}}}}";
        assertThat(Scenarios.parse(yaml, "c.yaml").cluster().cables())
                .extracting(cable -> cable.one().toString())
                .containsExactly("a/mlx5_0/2");
    }

    /** A semicolon stands for a new line. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            version: 1;node: a                                        | 2: unknown scenario key 'node'; did you mean 'nodes'?
            wormholes: 3;version: 2                                   | 2: version 2 needs a newer Fauxbric; this one reads version 1
            nodes:; a:;  adaptors: []                                 | 3: unknown node key 'adaptors'; did you mean 'adapters'?
            nodes:; a:;  adapters:;  - conectx-6                      | 4: unknown adapter model 'conectx-6'; did you mean 'connectx-6'?
            nodes:; a:;  adapters:;  - max_qps: 1                     | 4: unknown adapter key 'max_qps'; did you mean 'max_qp'?
            nodes:; a:;  adapters:;  - numa: 2                        | 4: 2 is outside 0 to 1
            nodes:; a:;  adapters:;  - port:;     2: {}               | 5: mlx5_0 has only port 1, not 2
            nodes:; a:;  adapters:;  - port:;     1: {lmc: 8}         | 5: an LMC is 0 to 7, not 8
            nodes:; a[1-2]:;  adapters:;  - node_guid: 0x1            | 4: 'node_guid' cannot be shared
            defaults:; address: 192.0.2.1/24;nodes: [a, b]            | 2: 'address' cannot be shared
            nodes:; a:;  memlock: 64MB                                | 3: '64MB' is not a size
            nodes:; a:;  files:;   /etc/passwd: x                     | 4: '/etc/passwd' must be a path under /sys
            nodes:; a:;  files:;   /sys/a: {fails: EINVL}             | 4: unknown error 'EINVL'
            nodes:; a:; a:                                            | 3: the key 'a' is given twice
            nodes:; a: {address: 192.0.2.1/24}; b: {address: 192.0.2.1/8} | 3: the address 192.0.2.1 is used twice
            nodes:; a:;  adapters:;  - pci: 01:00.0;  - pci: 01:00.0  | 5: a has two adapters at 0000:01:00.0
            nodes:; a:;  adapters:;  - port: {1: {netdev: lo}}        | 4: a has two interfaces named lo
            nodes: a;Nodes: b                                         | 2: the key 'nodes' is given twice
            nodes:; a[1-3]:; a2:                                      | 3: the name 'a2' is used twice
            nodes: n1;switches: s                                     | 2: switches need 'cables'
            nodes: n1;switches: s;cables:;- m1/mlx5_0/1 s/1           | 4: unknown node 'm1'; did you mean 'n1'?
            nodes: n[1-2];switches: s;cables:;- n[1-2]/mlx5_0/1 s/1   | 4: one end names 2 ports, and the other 1
            nodes: n1;switches: s;cables:;- s/1 s/2;- s/2 n1/mlx5_0/1 | 5: s/2 already has a cable
            nodes: n1;events:;- at 1s link down n1/mlx4_0/1           | 3: event 'at 1s link down n1/mlx4_0/1': unknown adapter of n1
            nodes: a;events: [b;x: y                                  | 3: not valid YAML
            nodes: &loop;- *loop                                      | 1: expected a single value, not a list
            just some words                                           | 1: expected lines of 'key: value'
            nodes:; n[1-60000]:;  adapters:;  - count: 128            | 4: a scenario comes to at most 2000000 values
            """)
    void aMistakeGetsItsLine(String yaml, String message) {
        assertRefused(yaml.replace(';', '\n'), "c.yaml:" + message);
    }

    @Test
    void refusesFilesPastTheLimits() {
        assertRefused("nodes: " + "[".repeat(100_000), "c.yaml:1: a scenario nests at most 20 deep");
        assertRefused("#".repeat(YamlFile.MOST_BYTES + 1), "c.yaml: a scenario file has at most 16 MiB");
        assertRefused("nodes: a\0", "c.yaml: neither a tar archive nor YAML text");
        assertRefused("# nothing\n", "c.yaml: the file is empty");
    }

    @Test
    void namesTheNoBreakSpacesOfAPasteFromTheWeb() {
        assertThatThrownBy(() -> Scenarios.parse("version:\u00a01\nnodes: a", "c.yaml"))
                .hasMessageContaining("no-break spaces");
    }

    @Test
    void aliasesCountAsWhatTheyStandFor() {
        String pkeys = "&k [" + "1,".repeat(20_000) + "]";
        assertRefused(
                "nodes: {a: {adapters: [&a {port: {1: {pkeys: " + pkeys + "}}}" + ", *a".repeat(20_000) + "]}}",
                "c.yaml:1: a scenario comes to at most");
    }

    @Property(seed = "1", tries = 1000)
    void aDamagedFileLoadsOrIsRefusedByName(
            @ForAll @IntRange(max = 1500) int at,
            @ForAll @IntRange(max = 12) int cut,
            @ForAll
                    @StringLength(max = 3)
                    @Chars({
                        '[', ']', '{', '}', ':', '-', ' ', '\n', '\t', '9', '0', '*', '&', '!', '"', '\\', ',', '/',
                        '%', '<', '$'
                    })
                    String inserted) {
        StringBuilder text = new StringBuilder(VersionOneTest.fixture());
        int start = at % text.length();
        try {
            assertThat(Scenarios.parse(
                                    text.replace(start, start + cut, inserted).toString(), "c.yaml")
                            .cluster()
                            .nodes())
                    .isNotEmpty();
        } catch (InputException e) {
            assertThat(e).hasMessageStartingWith("c.yaml:").message().containsOnlyOnce("c.yaml");
        }
    }

    private static void assertRefused(String yaml, String message) {
        assertThatThrownBy(() -> Scenarios.parse(yaml, "c.yaml"))
                .isInstanceOf(InputException.class)
                .hasMessageStartingWith(message);
    }
}
