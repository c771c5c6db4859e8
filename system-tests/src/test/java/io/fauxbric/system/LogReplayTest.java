package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The real opensm's log of a simulated flap, replayed. */
class LogReplayTest {
    @TempDir
    static Path home;

    private static String states = "";
    private static Terminal terminal;

    /** node2 flaps, and then node3 goes down for good. */
    @BeforeAll
    static void logAFlap() throws IOException {
        terminal = new Terminal(home);
        try (Shell shell = new Shell(Scenarios.load("star:3").cluster().withoutSubnetManager())) {
            states = shell.run("cd " + home + "; export FAUXBRIC_BUILD=\"$PWD/a build\"\n" + """
                    OSM_TMP_DIR=. OSM_CACHE_DIR=. opensm -F /dev/null -d 2 -f opensm.log >/dev/null & sm=$!
                    trap 'kill -KILL $sm' EXIT
                    logged() { until sed -n "/$1/,\\$p" opensm.log 2>&1 | grep -q 'SUBNET UP'; do kill -0 $sm || exit; sleep 0.02; done; }
                    ctl() { "$FAUXBRIC_BUILD/bin/fauxbric" ctl "$@"; }
                    look() { for node in node1 node2 node3; do FAUXBRIC_NODE=$node ibstat | grep State:; done | xargs; }
                    logged MASTER; ibnetdiscover >fabric.txt; look
                    ctl link down node2/mlx5_0/1; logged 'Removed.*node2'; look
                    ctl link up node2/mlx5_0/1; logged 'Discovered.*node2'; look
                    ctl link down node3/mlx5_0/1; logged 'Removed.*node3'; look
                    """)
                    .successfulOut();
        }
    }

    @Test
    void itGivesTheSamePortStates() {
        Terminal.Result replayed = terminal.type("""
                for time in $(awk '/SUBNET UP/ && changed != "no" { print $3 "." $4; changed = "no" } /Removed|Discovered/ { changed = "" }' opensm.log); do
                    fauxbric run -s fabric.txt -s opensm.log --from $time --to $time -- sh -c \
                        'for node in node1 node2 node3; do FAUXBRIC_NODE=$node /usr/sbin/ibstat | grep State:; done | xargs'
                done
                """);
        assertThat(replayed).isEqualTo(new Terminal.Result(0, states, ""));
        assertThat(states.lines().skip(1).findFirst()).contains("State: Active State: Down State: Active");
    }

    @Test
    void aRunningProgramSeesIt() {
        assertThat(terminal.type("""
                fauxbric run -s fabric.txt -s opensm.log --speed 10 -n node3 -- sh -c \
                    'until /usr/sbin/ibstat | grep -q Down; do sleep 0.02; done; FAUXBRIC_NODE=node2 cat /sys/class/infiniband/*/ports/1/counters/link_downed'
                """)).isEqualTo(new Terminal.Result(0, "1\n", ""));
    }

    @Test
    void aRunningNodeExporterSeesIt() throws IOException {
        // The writer is held still for each scrape, and slowed so that each state lasts a while.
        String out = terminal.type("""
                fauxbric sysfs -s fabric.txt -s opensm.log -n node2 --speed 0.3 --follow -o tree & writer=$!
                until [ -d tree/sys ]; do kill -0 $writer || exit; sleep 0.01; done; kill -STOP $writer
                """ + NodeExporter.start() + """
                for state in ACTIVE DOWN ACTIVE; do
                    until grep -qs $state tree/sys/class/infiniband/mlx5_0/ports/1/state; do
                        kill -0 $writer || exit; sleep 0.01
                    done
                    kill -STOP $writer; scrape | awk '/link_downed|_infiniband_state_id/ { print $2 }' | xargs; kill -CONT $writer
                done
                kill $writer
                """).out();
        assertThat(out).isEqualTo("0 4\n1 1\n1 4\n");
    }
}
