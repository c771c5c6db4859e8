package io.fauxbric.scenarios;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.SwitchPort;
import io.fauxbric.core.spec.ClusterSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Small recordings, written for these tests, of one fabric: the hosts ant and bee on the switch edge. */
final class Samples {
    /** Those that describe a cluster by themselves. */
    static final List<String> WHOLE = List.of(
            "ibnetdiscover.txt",
            "ports.txt",
            "iblinkinfo.txt",
            "iblinkinfo-l.txt",
            "ibsim.net",
            "ibstat.txt",
            "ibstatus.txt",
            "ibv_devinfo.txt",
            "show_gids.txt",
            "perfquery.txt",
            "ibqueryerrors.txt",
            "topology.conf",
            "hwloc.xml",
            "sysfs.ttar");

    private Samples() {}

    static String text(String name) {
        try (InputStream in = Objects.requireNonNull(Samples.class.getResourceAsStream("recordings/" + name), name)) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static ClusterSpec load(String... names) {
        return read(Arrays.stream(names).map(Samples::text).toArray(String[]::new));
    }

    /** Reads texts as the files {@code a}, {@code b} and so on. */
    static ClusterSpec read(String... texts) {
        return draft(texts).finish("a").cluster();
    }

    static Draft draft(String... texts) {
        Draft draft = new Draft();
        try {
            for (int i = 0; i < texts.length; i++) {
                FileFormat.readAny(
                        new ByteArrayInputStream(texts[i].getBytes(StandardCharsets.UTF_8)),
                        Character.toString('a' + i),
                        draft);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return draft;
    }

    /** The cables, each with the LIDs of its ends and the rate at which it runs. */
    static List<String> links(ClusterSpec spec) {
        Cluster cluster = new Cluster(spec);
        return spec.cables().stream()
                .map(cable -> Stream.of(cable.one(), cable.other())
                                .map(end -> end + "@"
                                        + (cluster.port(end) instanceof SwitchPort port
                                                ? port.device().spec().lid()
                                                : ((AdapterPort) cluster.port(end)).lid()))
                                .sorted()
                                .collect(Collectors.joining(" "))
                        + " " + cluster.port(cable.one()).rate())
                .toList();
    }
}
