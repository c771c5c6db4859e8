package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.scenarios.Scenarios;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** infiniband-diags under the built-in subnet manager. On {@code pair} the nodes have LIDs 1 and 2, and the switch 3. */
class FabricToolsTest {
    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            ibnetdiscover;                  lid 2 4xHDR
            iblinkinfo;                     53.125 Gbps Active/  LinkUp)==>       2    1[  ] "node2 HCA-1"
            ibtracert 1 2;                  [2] -> ca port
            ibroute 3;                      0x0002 002 : (Channel Adapter
            dump_fts;                       3 valid lids dumped
            smpquery -D nodedesc 0,1,2;     node2 HCA-1
            smpquery -c nodedesc 3 0,2;     node2 HCA-1
            smpquery pkeys 2;               0: 0xffff 0x0000
            sminfo;                         state 3 SMINFO_MASTER
            saquery 2;                      node2 HCA-1
            saquery -p --src-to-dst 1:2;    mtu.....................0x85
            saquery LR 2/1;                 ToLID......................3
            saquery -g;                     ff12:401b:ffff::ffff:ffff
            """)
    void aToolDescribesTheFabric(String command, String expected) {
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run(command).quietOut()).contains(expected);
        }
    }

    @Test
    void errorsStickAtTheirMaximumUntilTheyAreCleared() {
        try (Shell shell = Shell.pair()) {
            shell.apply("counter add node2/mlx5_0/1 symbol_error 70000");
            assertThat(shell.run("ibqueryerrors").out()).contains("[SymbolErrorCounter == 65535]");
            assertThat(shell.run(
                                    "perfquery -R 2 1 && FAUXBRIC_NODE=node2 cat /sys/class/infiniband/*/ports/1/counters/symbol_error")
                            .quietOut())
                    .isEqualTo("0\n");
        }
    }

    @Test
    void ibpingIsAnsweredByAProgramOnAnotherNode() {
        try (Shell shell = Shell.pair()) {
            assertThat(shell.run(
                                    "FAUXBRIC_NODE=node2 ibping -S & until ibping -f -c 1 -t 100 2 | grep ' 1 received'; do :; done; kill $!")
                            .successfulOut())
                    .contains("0% packet loss");
        }
    }

    @Test
    void whatIbportstateDoesShowsInVerbsAndSysfs() {
        try (Shell shell = Shell.pair()) {
            String look = " >/dev/null && export FAUXBRIC_NODE=node2 && ibv_devinfo -v && ibstat";
            assertThat(shell.run("ibportstate 3 2 disable" + look).quietOut())
                    .contains("PORT_DOWN", "Physical state: Polling");
            assertThat(shell.run("ibportstate 3 2 width 1 enable" + look).quietOut())
                    .contains("PORT_ACTIVE", "1X", "Rate: 50");
        }
    }

    /** A NodeRecord has 112 bytes in a table, after 56 of header; the switch has one too. */
    @ParameterizedTest
    @ValueSource(ints = {8, 3000})
    void aUmadFileQueuesAsLinuxDoes(int nodes) {
        String program = Programs.build("umad_queue", "-libumad");
        try (Shell shell = new Shell(Scenarios.load("star:" + nodes).cluster())) {
            assertThat(shell.run(program).quietOut()).isEqualTo(56 + 112 * (nodes + 1) + "\n");
        }
    }
}
