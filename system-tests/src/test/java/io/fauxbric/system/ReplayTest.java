package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A tool that runs on the replay of its own output prints what it printed on the real machine. */
class ReplayTest {
    /** What only a vendor's provider reports, and firmware versions that the rxe provider cannot print. */
    private static final String NOT_REPLAYED = String.join(
            "|",
            "Unknownflags",
            "completiontimestamp",
            "device_cap_flags_ex",
            "hca_core_clock",
            "max_cq_(count|period)",
            "max_(num_tags|ops|rndv_hdr_size|sge:1$)",
            "maximumavailable",
            "num_comp_vectors",
            "port_cap_flags2",
            "max_(tso|rwq|wq_type)",
            "rx_hash",
            "qp_rate_limit",
            "fw_ver:(?!\\d+\\.\\d+\\.\\d+$)");

    private static String replay(Path recording, String command) {
        try (Shell shell = new Shell(Scenarios.load(recording).cluster())) {
            return shell.run(command).successfulOut();
        }
    }

    /** The lines that match {@code wanted}, without blanks, each after the headings that it stands under. */
    private static Set<String> lines(String text, String wanted, String... headings) {
        String[] under = new String[headings.length];
        Arrays.fill(under, "");
        Set<String> lines = new TreeSet<>();
        text.lines().map(line -> line.replaceAll("\\s", "")).forEach(line -> {
            for (int level = 0; level < headings.length; level++) {
                if (line.matches(headings[level])) {
                    Arrays.fill(under, level, under.length, "");
                    under[level] = line;
                }
            }
            if (line.matches(wanted)) {
                lines.add(String.join(" ", under) + " " + line.replaceFirst(":IB$", ":InfiniBand"));
            }
        });
        return lines;
    }

    private static void assertReplayed(Set<String> recorded, Set<String> replayed) {
        assertThat(recorded).isNotEmpty();
        assertThat(recorded.stream().filter(line -> !replayed.contains(line)).limit(20))
                .as("lines that the replay lacks")
                .isEmpty();
    }

    private static void compare(String name, String command, String wanted, String... headings) throws IOException {
        Path recording = Recordings.require(name);
        assertReplayed(
                lines(Files.readString(recording), wanted, headings),
                lines(replay(recording, command), wanted, headings));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "connectx6-vf-ibpanic",
                "h100-connectx7-some-down",
                "mthca-mt25208-two-subnets",
                "bluefield3-down-linkup"
            })
    void ibstat(String name) throws IOException {
        compare("ibstat/" + name + ".txt", "ibstat", "[A-Z].*", "CA'.*", "Port\\d:");
    }

    @Test
    void ibstatus() throws IOException {
        compare("ibstatus/a100-hdr-unknown-gid.txt", "ibstatus", ".+(?<!unknown)", "Infinibanddevice.*");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "connectx6-hdr-connectx5-roce-v",
                "irdma-e810-v",
                "qib-qle7340",
                "mthca-mt25204-v",
                "connectx-qdr-mt26428-v",
                "cxgb4-t62100-down"
            })
    void ibvDevinfo(String name) throws IOException {
        compare(
                "ibv_devinfo/" + name + ".txt",
                "ibv_devinfo -v",
                "(?!" + NOT_REPLAYED + ")(\\w+|GID\\[\\d+]):.+",
                "hca_id:.*",
                "port:\\d");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sdr-2009-tiny",
                "mixed-loopback-stderr",
                "lab-hdr-edr-fdr",
                "sx6036-qdr-fdr10",
                "ndr-dgx-quantum2",
                "hdr-selene-storage",
                "qdr-is5600-colorado"
            })
    void ibnetdiscover(String name) throws IOException {
        Path recording = Recordings.require("ibnetdiscover/" + name + ".txt");
        Function<String, Set<String>> fabric =
                text -> lines(text, "(\\[|Switch|Ca).*", "vendid=.*", "devid=.*", "(switch|ca)guid=.*");
        Set<String> recorded = fabric.apply(Files.readString(recording));
        Set<String> replayed = fabric.apply(replay(recording, "ibnetdiscover"));

        assertReplayed(recorded, replayed);
        assertThat(replayed.size()).isEqualTo(recorded.size());
    }

    @ParameterizedTest
    @CsvSource({"avakas-qlogic-qdr, 1", "plafrim-voltaire-qdr, 49"})
    void aWholeCluster(String name, int switchLid) {
        Path archive = Recordings.require("cluster/" + name + ".txz");
        String recorded = Shell.run(new ProcessBuilder(
                        "tar",
                        "-xOf",
                        archive.toString(),
                        "--wildcards",
                        "*/ib-subnet-*",
                        "*/ibroute-*-" + switchLid + ".txt"))
                .successfulOut();
        Function<String, Set<String>> linksAndRoutes =
                text -> lines(text.replaceAll("(?m) : \\(.*", ""), "(CA|SW).*-(CA|SW).*|0x\\w+");

        assertReplayed(
                linksAndRoutes.apply(recorded),
                linksAndRoutes.apply(replay(archive, "ibnetdiscover -p && ibroute -n " + switchLid)));
    }

    @Test
    void iblinkinfo() throws IOException {
        compare("iblinkinfo/is4-18-port-qdr.txt", "iblinkinfo", ".+", "(CA|Switch):.*");
    }

    @Test
    void perfquery() throws IOException {
        compare(
                "counters/perfquery-extended-switch.txt",
                "for port in 1 2; do perfquery -x 1719 $port; perfquery 1719 $port; done",
                "(Port|Symbol|Link)\\w+:.*",
                "PortSelect.*");
    }

    /** The queries themselves add to the unicast counters. */
    @Test
    void ibqueryerrors() throws IOException {
        Path recording = Recordings.require("counters/ibqueryerrors-data.txt");
        Function<String, Set<String>> multicast = text -> Pattern.compile("PortMulticast\\w+ == \\d+|Link info:.*")
                .matcher(text)
                .results()
                .map(found -> found.group().replaceAll("\\s", ""))
                .collect(Collectors.toSet());

        assertReplayed(
                multicast.apply(Files.readString(recording)),
                multicast.apply(replay(recording, "ibqueryerrors --counters -r")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"quartz-omnipath", "lassen-power9-mlx5", "aws-g4dn-efa", "usnic-many-vfs"})
    void lstopo(String name) throws IOException {
        Path recording = Recordings.require("hwloc-xml/" + name + ".xml");
        Function<String, Set<String>> facts = text -> lines(
                text.replaceAll(" (gp_index|complete_cpuset|complete_nodeset|nodeset)=\"[^\"]*\"", ""),
                "<objecttype=\"(PU|NUMANode)\".*|<infoname=\"(HostName|\\w+GUID|Port\\d\\w+)\".*");

        assertReplayed(
                facts.apply(Files.readString(recording)),
                facts.apply(replay(recording, "lstopo-no-graphics --whole-io --of xml")));
    }

    @Test
    void aPartialCaptureIsCompletedForIbstat() {
        assertThat(replay(Recordings.require("sysfs/h100-connectx7-bluefield3.tar.gz"), "ibstat")
                        .lines()
                        .map(String::strip))
                .filteredOn(line -> line.equals("Rate: 400"))
                .hasSize(8);
    }
}
