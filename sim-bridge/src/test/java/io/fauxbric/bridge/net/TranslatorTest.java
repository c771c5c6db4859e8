package io.fauxbric.bridge.net;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

/** The guard that keeps simulated addresses off real networks. Nothing is sent. */
class TranslatorTest {
    @Property(seed = "1", tries = 300)
    void anAddressOfTheTestRangeBecomesLoopbackOrAnError(
            @ForAll @IntRange(min = 18, max = 19) int subnet,
            @ForAll @IntRange(max = 0xffff) int host,
            @ForAll @IntRange(max = 3) int device,
            @ForAll boolean linkUp) {
        Cluster cluster = new Cluster(ClusterSpec.pair(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER)));
        cluster.port("node2/mlx5_0/1").setPlugged(linkUp);
        Binding socket = new Binding(cluster.defaultNode(), Endpoint.ANY4, false, device);
        Endpoint destination = new Endpoint(
                IpPrefix.addressOf(new byte[] {(byte) 198, (byte) subnet, (byte) (host >> 8), (byte) host}), 9);
        boolean routed = device == 0
                || device
                        == cluster.defaultNode()
                                .netInterface(subnet == 18 ? "eth0" : "ib0")
                                .index();
        try (Aliases aliases = new Aliases()) {
            Translator translator = new Translator(Transport.UDP, aliases);
            if (host == 1 || (host == 2 && routed && (linkUp || subnet == 18))) {
                Endpoint own = translator.place(socket, 7000).orElseThrow();
                Endpoint real =
                        translator.take(translator.way(socket, destination).orElseThrow(), own);
                assertThat(real.address().isLoopbackAddress()).isTrue();
                assertThat(translator.simulated(new Translator.Ends(own, real)).peer())
                        .isEqualTo(destination);
            } else {
                assertThatThrownBy(() -> translator.way(socket, destination))
                        .hasMessageStartingWith(routed ? "EHOSTUNREACH" : "ENETUNREACH");
            }
        }
    }
}
