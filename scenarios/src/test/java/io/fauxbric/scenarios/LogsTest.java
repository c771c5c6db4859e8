package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.core.Port;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.scenarios.replay.Window;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LogsTest {
    private static final String FABRIC = """
            nodes:
              cn1: {adapters: [{node_guid: 0xa1}, {model: connectx-6-dx, port: {1: {netdev: ens1}}}]}
              cn2: {adapters: {node_guid: 0xa2, port: {1: {lid: 9}}}}
            switches:
              leaf: {guid: 0xb1, lid: 7}
              tor: {link_layer: ethernet}
            cables: [cn1/mlx5_0/1 leaf/1, cn2/mlx5_0/1 leaf/2, cn1/mlx5_1/1 tor/1]
            """;
    private static final String TRAP =
            "log_trap_info: Received Generic Notice type:1 num:128 (Link state change) Producer:2 (Switch) from LID:7 TID:0x1";
    private static final String GONE =
            "drop_mgr_remove_port: Removed port with GUID:0x00000000000000a2 LID range [9, 9] of node:cn2";
    private static final String BACK =
            "state_mgr_report_new_ports: Discovered new port with GUID:0x00000000000000a2 LID range [9,9] of node: cn2";
    private static final String NIGHT = opensm("Dec 31 23:00:00", "SUBNET UP")
            + opensm("Dec 31 23:29:59", TRAP)
            + opensm("Dec 31 23:30:00", GONE)
            + opensm("Jan 01 00:30:00", BACK)
            + opensm("Jan 01 01:00:00", GONE);

    @TempDir
    Path folder;

    private static String opensm(String time, String message) {
        return time + " 000000 [41001940] 0x02 -> " + message + "\n";
    }

    private Scenario load(Window window, String... logs) throws IOException {
        List<String> sources = new ArrayList<>();
        for (String log : logs) {
            sources.add(Files.writeString(folder.resolve("log" + sources.size()), log)
                    .toString());
        }
        sources.add(Files.writeString(folder.resolve("fabric"), FABRIC).toString());
        return Scenarios.load(sources, window);
    }

    private static String events(Scenario scenario) {
        return scenario.events().stream()
                .map(Event::toString)
                .collect(Collectors.joining(", "))
                .replace("/mlx5_0/1", "");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            1;;; at 30m link down cn2, at 90m link up cn2, at 2h link down cn2
            60; 1h;; link down cn2, at 30s link up cn2, at 1m link down cn2
            1; 00:15; 00:45; link down cn2, at 15m link up cn2
            1; 22:59; 23:45; at 30m link down cn2
            1; jan 1 00:30:00;; link down cn2, link up cn2, at 30m link down cn2
            """)
    void aWindowChoosesAPartOfTheNight(double speed, @Nullable String from, @Nullable String to, String expected)
            throws IOException {
        Scenario scenario =
                load(new Window(speed, Optional.ofNullable(from), Optional.ofNullable(to), Optional.empty()), NIGHT);
        assertThat(events(scenario)).isEqualTo(expected);
        assertThat(scenario.unplaced()).isEmpty();
    }

    @Test
    void virtualTimeRunsThroughIt() throws IOException {
        Scenario scenario = load(Window.WHOLE, NIGHT);
        Cluster cluster = new Cluster(scenario.cluster());
        scenario.events().forEach(new EventSchedule(cluster)::add);
        Port port = cluster.port("cn2/mlx5_0/1");
        cluster.clock().advance(Duration.ofMinutes(100));
        assertThat(port.state()).isEqualTo(PortState.ACTIVE);
        cluster.clock().advance(Duration.ofHours(1));
        assertThat(port.state()).isEqualTo(PortState.DOWN);
        assertThat(port.counters().get(Counter.LINK_DOWNED)).isEqualTo(2);
    }

    @Test
    void whatTwoLogsTellHappensOnce() throws IOException {
        assertThat(events(load(
                        Window.WHOLE,
                        NIGHT,
                        "Dec 31 23:29:00 CN2.site kernel: [9.5] mlx5_core 0000:08:00.0 mlx5_0: Port: 1 Link DOWN")))
                .isEqualTo("at 29m link down cn2, at 90m link up cn2, at 2h link down cn2");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            [  100.000000]; [  102.500000]
            Mar  8 09:41:10 cn1 kernel:; Mar  8 09:41:12.500000 cn1 kernel:
            2025-03-08T09:41:10.000000+01:00 cn1 kernel:; 2025-03-08T09:41:12.5+0100 cn1 kernel: [  7.1]
            [Sat Mar  8 09:41:10 2025]; 2025-03-08T09:41:12,500000+01:00
            """)
    void kernelLogsComeInManyForms(String first, String second) throws IOException {
        assertThat(events(load(
                        Window.WHOLE,
                        "$ dmesg\r\n" + first + " booted\r\n" + second
                                + " mlx5_core 0000:01:00.1 ens1: Link down\r\n")))
                .isEqualTo("at 2500ms link down cn1/mlx5_1/1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
            Switch 0xb1 MF0:leaf/U1 port 2 (sw2) changed state from ACTIVE to DOWN; at 1s link down leaf/2
            Switch 0xb1 leaf port 2 changed state from DOWN to INIT; link down leaf/2, at 1s link up leaf/2
            Removed port with GUID:0x00000000000000b1 LID range [7, 7] of node:leaf; at 1s switch down leaf
            Received Generic Notice type:1 num:129 (x) Producer:2 (Switch) from LID:7 Port 2 TID:0x1; at 1s counter add leaf/2 local_link_integrity_errors 1
            """)
    void opensmNamesSwitchesAndTheirPorts(String message, String expected) throws IOException {
        assertThat(events(load(Window.WHOLE, opensm("Mar 08 09:00:00", "start") + opensm("Mar 08 09:00:01", message))))
                .isEqualTo(expected);
    }

    @Test
    void anOpensmWithoutItsLinkKnowsNothingOfTheOthers() throws IOException {
        assertThat(events(load(
                        Window.WHOLE,
                        opensm("Mar 08 09:00:00", "osm_vendor_bind: Mgmt class 0x81 binding to port GUID 0xa1")
                                + opensm("Mar 08 09:00:01", "SM port is down")
                                + opensm("Mar 08 09:00:01", GONE)
                                + opensm("Mar 08 09:00:05", "SM port is up")
                                + opensm("Mar 08 09:00:06", BACK))))
                .isEqualTo("at 1s link down cn1, at 5s link up cn1");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            Mar 08 09:00:00 000000 [1] 0x01 -> Received Generic Notice type:1 num:128 (x) from LID:7 TID:0x1 | a link of leaf changed
            Mar 08 09:00:00 000000 [1] 0x02 -> Removed port with GUID:0xdead LID range [1, 1] | no port has the GUID 0x000000000000dead
            Mar 08 09:00:00 000000 [1] 0x02 -> Removed port with | was it cut
            [ 1.0] mlx5_core 0000:08:00.0 mlx5_0: Port: 1 Link DOWN | more than one node has mlx5_0
            [ 1.0] igb 0000:08:00.0 ens1: NIC Link is Down | this ens1 is igb's
            Mar  8 09:41:10 cn9 kernel: mlx5_0: Port: 1 Link DOWN | no node is named cn9
            """)
    void whatCannotBePlacedIsReported(String line, String why) throws IOException {
        Scenario scenario = load(Window.WHOLE, line);
        assertThat(scenario.events()).isEmpty();
        assertThat(scenario.unplaced()).singleElement().asString().contains("log0:1: not replayed: ", why);
    }

    @Test
    void aLogNeedsItsFabric() throws IOException {
        Path log = Files.writeString(folder.resolve("log"), NIGHT);
        assertThatThrownBy(() -> Scenarios.load(log))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("needs its fabric");
    }
}
