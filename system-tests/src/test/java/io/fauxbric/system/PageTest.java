package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import io.fauxbric.cli.report.Page;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code show} and {@code --report}. */
class PageTest {
    private static final String HOSTILE = "</title></svg><script>document.title='x'</script><img src=x>&amp;";

    @TempDir
    Path home;

    private Document draw(String scenario, String title, String... events) throws IOException {
        Cluster cluster = new Cluster(Scenarios.load(scenario).cluster());
        Page page = new Page(cluster.defaultNode(), title);
        Arrays.stream(events).map(Event::parse).forEach(new EventSchedule(cluster)::add);
        cluster.clock().advance(Duration.ofHours(2));
        page.write(home.resolve("page.html"), "at 2h", List.of());
        return Jsoup.parse(home.resolve("page.html"));
    }

    @Test
    void showDescribesAClusterInText() throws IOException {
        assertThat(new Terminal(home)
                        .type("fauxbric show -s fat-tree:648 --event 'at 1s link down node7/mlx5_0/1' --at 2s")
                        .out())
                .startsWith("648 nodes, 54 switches, 1,296 links (1 down)\n")
                .containsSubsequence(
                        "tier 2       18  spine1 ... spine18",
                        "tier 1       36  leaf1 ... leaf36",
                        "node1 and 647 others like it",
                        "NUMA node 0: 32 GiB, CPUs 0-3,8-11",
                        "node7/mlx5_0/1 - leaf1/7: down (link_downed 1)");
    }

    @Test
    void aReportHasTheRunsLoadFaultsAndErrors() throws IOException {
        Files.writeString(
                home.resolve("sides"),
                TwoSides.line("ibv_rc_pingpong -n 10") + "\nfauxbric ctl link down node2/mlx5_0/1; exit 3");
        assertThat(new Terminal(home)
                        .type("fauxbric run --report page.html -- sh sides")
                        .status())
                .isEqualTo(3);
        Document page = Jsoup.parse(home.resolve("page.html"));
        assertThat(page.text()).contains("exit status 3", "root port 0000:00:01.0");
        assertThat(page.select("#fabric .cable.load4 title").eachText())
                .singleElement()
                .asString()
                .startsWith("node1/mlx5_0/1 - switch1/1: up, 4xHDR, 8");
        assertThat(page.select("#fabric .cable.down")).hasSize(1);
        assertThat(page.select("#timeline .mark.sent")).isNotEmpty();
        assertThat(page.select("#happenings td:nth-child(3)").eachText())
                .contains("link down node2/mlx5_0/1", "node2/mlx5_0/1 - switch1/2 went down");
    }

    @ParameterizedTest
    @CsvSource({"pair, 3", "star:200, 201", "fat-tree:648, 702", "fat-tree:11664, 13284", "dragonfly:512, 640"})
    void everyMemberIsDrawnOnceInAFewBoxes(String scenario, int members) throws IOException {
        Document page = draw(scenario, scenario);
        assertThat(page.select("#fabric .group").eachAttr("data-members").stream()
                        .mapToInt(Integer::parseInt)
                        .sum())
                .isEqualTo(members);
        assertThat(page.select("#fabric .group")).hasSizeLessThan(80);
        assertThat(Files.size(home.resolve("page.html"))).isLessThan(1_000_000);
    }

    @Test
    void anAdapterThatHasBeenRemovedIsStillDrawn() throws IOException {
        assertThat(draw("pair", "pair", "device remove node1/mlx5_0")
                        .select(".adapter")
                        .text())
                .contains("mlx5_0", "removed", "port 1 DOWN");
    }

    @Test
    void aLongRunOfFaultsIsCountedAndPlacedInTime() throws IOException {
        String[] flaps = IntStream.range(0, 600)
                .mapToObj(i -> "at " + (3600 + i) + "s link flap node1/mlx5_0/1 for 100ms")
                .toArray(String[]::new);
        Document page = draw("pair", "flaps", flaps);
        assertThat(page.select("#happenings tr").eachText())
                .hasSizeLessThan(60)
                .contains("1:00:00 link changes node1/mlx5_0/1 - switch1/1 went down 599 times by 1:09:59");
        List<String> marks = page.select("#timeline .mark.link title").eachText();
        assertThat(marks).allMatch(mark -> mark.matches("(0:59|1:0\\d):.*"));
        assertThat(marks.stream()
                        .mapToInt(mark -> Integer.parseInt(mark.replaceAll(".*: | times?", "")))
                        .sum())
                .isEqualTo(1200);
    }

    @Test
    void aBrowserShowsNamesAsTextAndEveryLabelInItsBox() throws IOException {
        assumeTrue(
                Shell.run(new ProcessBuilder("sh", "-c", "command -v chromium")).status() == 0,
                "chromium is not installed");
        draw("fat-tree:11664", HOSTILE, "at 1s link down node500/mlx5_0/1");
        Files.copy(
                Programs.CHECKOUT.resolve("system-tests/src/test/resources/measure-page.html"),
                home.resolve("measure.html"));
        List<String> command = new ArrayList<>(List.of(
                "chromium",
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--allow-file-access-from-files",
                "--user-data-dir=" + home.resolve("profile"),
                "--dump-dom",
                home.resolve("measure.html").toUri().toString()));
        if (new UnixSystem().getUid() == 0) {
            command.add(1, "--no-sandbox");
        }
        assertThat(Jsoup.parse(Shell.run(new ProcessBuilder(command)).successfulOut())
                        .select("li")
                        .eachText())
                .containsExactly(
                        "heading: " + HOSTILE,
                        "elements that run or load something: 0",
                        "scrolls sideways: false",
                        "boxes: 72",
                        "labels outside their box: 0",
                        "boxes that overlap: 0",
                        "colour of a link that is down: rgb(220, 47, 60)");
    }
}
