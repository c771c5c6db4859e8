package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.InterfaceSpec;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.core.spec.PciAddress;
import io.fauxbric.core.spec.PortSpec;
import io.fauxbric.core.spec.SwitchSpec;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Scenarios that users have stored must open for ever, so version-1.yaml is never edited. */
class VersionOneTest {
    private final String text = fixture();
    private final Scenario scenario = Scenarios.parse(text, "version-1.yaml");
    private final List<NodeSpec> nodes = scenario.cluster().nodes();

    static String fixture() {
        try (InputStream in = VersionOneTest.class.getResourceAsStream("version-1.yaml")) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Test
    void nodesTakeWhatTheyLeaveOutFromTheDefaults() {
        assertThat(nodes).extracting(NodeSpec::name).containsExactly("login", "cn09", "cn10", "gpu", "store");
        assertThat(nodes.get(0).adapters()).isEmpty();
        assertThat(nodes.get(1).machine()).isEqualTo(Machine.uniform(1, 2, 3, 1, 4L << 30));
        assertThat(nodes.get(1).memlockBytes()).isEqualTo(64 << 10);
        assertThat(nodes.get(1).adapters().getFirst().model().get(Attributes.MAX_QP))
                .isEqualTo(64);
        assertThat(nodes.get(3).machine()).isEqualTo(Machine.uniform(2, 2, 3, 1, 4L << 30));
        assertThat(nodes.get(3).memlockBytes()).isEqualTo(NodeSpec.UNLIMITED);
        assertThat(nodes.get(3).adapters()).extracting(AdapterSpec::name).containsExactly("mlx5_0", "mlx5_1");
        assertThat(nodes.get(3).adapters()).extracting(AdapterSpec::numaNode).containsOnly(3);
    }

    @Test
    void adaptersAndPortsKeepTheirIdentities() {
        assertThat(nodes.get(4).interfaces().getFirst().addresses()).containsExactly(IpPrefix.parse("192.0.2.7/24"));
        AdapterSpec adapter = nodes.get(4).adapters().getFirst();
        assertThat(adapter.name()).isEqualTo("ibp130s0");
        assertThat(adapter.numaNode()).isEqualTo(-1);
        assertThat(adapter.pciPath()).containsExactly(new PciAddress(0, 0x80, 2, 0), new PciAddress(0, 0x82, 0, 0));
        assertThat(adapter.nodeGuid()).isEqualTo(0xf452140300a1b2c0L);
        assertThat(adapter.systemImageGuid()).isEqualTo(0xf452140300a1b2c3L);
        assertThat(adapter.description()).isEqualTo("store HCA");
        assertThat(adapter.ports().get(0))
                .extracting(
                        PortSpec::linkLayer,
                        PortSpec::rate,
                        PortSpec::guid,
                        PortSpec::lid,
                        PortSpec::lmc,
                        PortSpec::smLid,
                        PortSpec::pkeys,
                        PortSpec::netdev)
                .containsExactly(
                        LinkLayer.INFINIBAND,
                        new LinkRate(4, Speed.EDR),
                        0xf452140300a1b2c1L,
                        932,
                        2,
                        7,
                        List.of(0xffff, 0x8001),
                        Optional.empty());
        assertThat(adapter.ports().get(1).linkLayer()).isEqualTo(LinkLayer.ETHERNET);
        assertThat(adapter.ports().get(1).netdev())
                .contains(new InterfaceSpec("ens1", 0x0c42a1000001L, 9000, List.of(IpPrefix.parse("198.51.100.1/24"))));
    }

    @Test
    void filesAreOverridden() {
        assertThat(nodes.get(4).overrides())
                .isEqualTo(Map.of(
                        "/proc/sys/vm/nr_hugepages", new FileSpec.Content("010\n"),
                        "/sys/class/infiniband/ibp130s0/board_id", new FileSpec.Content("no newline"),
                        "/sys/class/infiniband/ibp130s0/device/local_cpus", new FileSpec.Missing(),
                        "/sys/class/infiniband/ibp130s0/ports/1/rate", new FileSpec.Failing(Errno.EINVAL)));
    }

    @Test
    void switchesCablesAndEventsAreAsWritten() {
        assertThat(scenario.cluster().switches())
                .extracting(SwitchSpec::name)
                .containsExactly("leaf1", "leaf2", "spine");
        assertThat(scenario.cluster().switches().getLast())
                .isEqualTo(new SwitchSpec("spine", LinkLayer.INFINIBAND, 8, new LinkRate(4, Speed.FDR), 0x1234, 7));
        assertThat(scenario.cluster().cables())
                .extracting(cable -> cable.one() + " " + cable.other())
                .containsExactly(
                        "cn09/mlx5_0/1 leaf1/1",
                        "cn10/mlx5_0/1 leaf1/2",
                        "gpu/mlx5_0/1 leaf2/1",
                        "gpu/mlx5_1/1 leaf2/2",
                        "store/ibp130s0/1 spine/8",
                        "leaf1/36 spine/1",
                        "leaf2/36 spine/2");
        assertThat(scenario.events())
                .extracting(Event::toString)
                .containsExactly("link down gpu/mlx5_1/1", "at 2s link flap spine/1 for 3s");
    }

    @Test
    void readsTheSameAsWindowsSavesIt(@TempDir Path folder) throws IOException {
        String windows = "\uFEFF\r\n" + text.replace("\n", "\r\n").replace("nodes:", "Nodes:");
        assertThat(Scenarios.load(Files.writeString(folder.resolve("utf8"), windows)))
                .isEqualTo(scenario);
        assertThat(Scenarios.load(Files.writeString(folder.resolve("utf16"), windows, StandardCharsets.UTF_16LE)))
                .isEqualTo(scenario);
    }
}
