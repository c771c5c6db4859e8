package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.Trigger;
import io.fauxbric.scenarios.Gallery;
import io.fauxbric.scenarios.Scenario;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case of the gallery, under a real program. Where that program has the bug, these pin Debian 12's symptom. */
class GalleryTest {
    @TempDir
    Path home;

    /** The case, without its timed events. */
    private static Shell start(String name) {
        Scenario scenario = Scenarios.load(name);
        Shell shell = new Shell(scenario.cluster());
        scenario.events().stream()
                .filter(event -> !(event.trigger() instanceof Trigger.At))
                .forEach(shell.bridge()::apply);
        return shell;
    }

    private static Shell.Result run(String name, String line) {
        try (Shell shell = start(name)) {
            return shell.run(line);
        }
    }

    @Test
    void everyFileIsListedAndDocumented() throws IOException {
        try (Stream<Path> files =
                Files.list(Programs.CHECKOUT.resolve("scenarios/src/main/resources/io/fauxbric/scenarios/gallery"))) {
            assertThat(files.map(file -> file.getFileName().toString().replace(".yaml", "")))
                    .containsExactlyInAnyOrderElementsOf(Gallery.names());
        }
        assertThat(Files.readString(Programs.CHECKOUT.resolve("docs/gallery.md")))
                .contains(Gallery.names());
        assertThat(new Terminal(home).type("fauxbric list").out())
                .contains(Gallery.names().stream().map(Gallery::lesson).toList());
    }

    @Test
    void ibstatStopsAtAnUnreadableFile() {
        Shell.Result result = run("unreadable-file", "ibstat");
        assertThat(result.out()).contains("CA 'mlx5_0'").doesNotContain("mlx5_2");
        assertThat(result.err()).contains("stat of IB device 'mlx5_1' failed");
    }

    @Test
    void nodeExporterLosesAllMetricsToOneIntelPort() throws IOException {
        String out = new Terminal(home)
                .type("fauxbric sysfs -s intel-no-counters -o tree\n" + NodeExporter.start() + """
                ls -d tree/sys/class/infiniband/irdma0/ports/1/*counters; scrape
                echo without it; rm tree/sys/class/infiniband/irdma0; scrape
                """)
                .out();
        assertThat(out.substring(0, out.indexOf("without it")))
                .contains("1/hw_counters", "node_scrape_collector_success{collector=\"infiniband\"} 0")
                .doesNotContain("1/counters", "node_infiniband");
        assertThat(out).contains("node_infiniband_state_id{device=\"mlx5_0\",port=\"1\"} 4");
    }

    @Test
    void libfabricHasNoSpeedForHdr() {
        assertThat(run(
                                "hdr-speed-zero",
                                "for d in mlx5_0 mlx5_1; do fi_info -p verbs -t FI_EP_MSG -d $d -v | grep -m1 speed:; done | xargs")
                        .successfulOut())
                .isEqualTo("speed: 0 speed: 100000000000\n");
    }

    @Test
    void libfabricGivesMlx511TheAddressOfMlx51() {
        assertThat(run("similar-names", "fi_info -p verbs -t FI_EP_MSG -d mlx5_11 -v")
                        .successfulOut())
                .contains("name: mlx5_11", "src_addr: fi_sockaddr_in://192.0.2.1:0")
                .doesNotContain("198.51.100.11");
    }

    @Test
    void librdmacmCrashesOnAZeroGuid() {
        assertThat(run("zero-guid", "ulimit -c 0; rping -c -a 192.0.2.2 -C 1").status())
                .isEqualTo(128 + 11);
    }

    @Test
    void aGidComesBackAtAnotherIndex() {
        try (Shell shell = start("gid-holes")) {
            String table = "ibv_devinfo -v | grep 'RoCE v2' | xargs";
            assertThat(shell.run(table).quietOut())
                    .contains("GID[ 5]: ::ffff:192.0.2.1,")
                    .doesNotContain("GID[ 3]");
            Scenarios.load("gid-holes").events().stream()
                    .filter(event -> event.trigger() instanceof Trigger.At)
                    .forEach(event -> shell.bridge().apply(new Event(new Trigger.Now(), event.action())));
            assertThat(shell.run(table).quietOut())
                    .contains("GID[ 3]: ::ffff:192.0.2.1,")
                    .doesNotContain("GID[ 5]");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            no-subnet-manager; ibstat; State: Initializing Physical state: LinkUp
            degraded-link; ibstat; State: Active Physical state: LinkUp Rate: 2.5
            first-port-down; ! ib_write_bw; Port number 1 state is Down
            ethernet-first; ibv_devinfo | grep link_layer; link_layer: Ethernet link_layer: InfiniBand
            low-memlock; ! ibv_rc_pingpong -s 1048576; Couldn't register MR
            first-port-down; ibstat mlx4_0 1 | grep lid | xargs; Base lid: 0 SM lid: 0
            no-numa; hwloc-calc -I package os=mlx5_0; 0,1
            stuck-counter; perfquery; SymbolErrorCounter:..............65535
            """)
    void aToolShowsTheSymptom(String name, String line, String symptom) {
        Shell.Result result = run(name, line);
        assertThat(result.successfulOut() + result.err()).containsIgnoringWhitespaces(symptom);
    }

    @Test
    void theSecondPortWorks() {
        assertThat(run("first-port-down", TwoSides.line("ibv_rc_pingpong -i 2 -n 10"))
                        .successfulOut())
                .contains("10 iters");
    }

    @ParameterizedTest
    @ValueSource(strings = {"limited-members", "pulled-cable"})
    void aTransferRunsOutOfRetries(String name) {
        // The side that was only waiting to receive never learns of it.
        assertThat(run(name, TwoSides.line("ib_write_bw -F -s 64 -n 1000") + "; kill $!")
                        .err())
                .contains("Failed status 12");
    }
}
