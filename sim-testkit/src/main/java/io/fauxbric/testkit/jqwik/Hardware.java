package io.fauxbric.testkit.jqwik;

import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.spec.AdapterBuilder;
import io.fauxbric.core.spec.Machine;
import io.fauxbric.core.spec.NodeBuilder;
import io.fauxbric.core.spec.PortBuilder;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.RandomDistribution;

/** Arbitrary parts of a node. Each shrinks toward what a scenario has by default, so that the default is left out of it. */
public final class Hardware {
    private static final long GIB = 1L << 30;
    private static final List<String> MODELS = Stream.concat(
                    Stream.of(Catalogue.DEFAULT_ADAPTER), Catalogue.adapterNames().stream())
            .distinct()
            .toList();

    /** Adds a drawn part to a node, whose machine it is told. */
    public interface Part extends BiConsumer<NodeBuilder, Machine> {}

    private Hardware() {}

    /** One to four packages, with sub-NUMA clustering, odd core counts and up to four threads a core. */
    public static Arbitrary<Machine> machines() {
        return Combinators.combine(
                        Arbitraries.of(2, 1, 4),
                        Arbitraries.of(1, 2, 4),
                        Arbitraries.of(4, 1, 3, 6, 9),
                        Arbitraries.of(2, 1, 4))
                .as((packages, numa, cores, threads) -> Machine.uniform(packages, numa, cores, threads, 32 * GIB));
    }

    /** Every model of the catalogue. */
    public static Arbitrary<AdapterModel> models() {
        return Arbitraries.of(MODELS).map(Catalogue::adapter);
    }

    /** The models that make the same kind of link and speak the InfiniBand transport, so that any two can connect. */
    public static Arbitrary<AdapterModel> models(LinkLayer layer) {
        return Arbitraries.of(MODELS.stream()
                .map(Catalogue::adapter)
                .filter(model ->
                        model.get(Attributes.PROTOCOL) == Protocol.IB && model.get(Attributes.LINK_LAYER) == layer)
                .toList());
    }

    /** An adapter of any model, near any NUMA node or none, and now and then with one of the field's oddities. */
    public static Arbitrary<Part> adapters() {
        return adapters(models());
    }

    public static Arbitrary<Part> adapters(Arbitrary<AdapterModel> models) {
        return Combinators.combine(
                        models,
                        Arbitraries.integers().between(0, 16),
                        Arbitraries.of(Oddity.class)
                                .set()
                                .ofMaxSize(2)
                                .withSizeDistribution(RandomDistribution.uniform()))
                .as((model, place, oddities) -> (node, machine) -> {
                    int choices = machine.numaNodes().size() + 1;
                    AdapterBuilder adapter = add(
                                    node,
                                    oddities.contains(Oddity.TWO_PORTS) ? model.with("ports", "2") : model,
                                    oddities.contains(Oddity.UDEV_NAME))
                            .numaNode((place + 1) % choices - 1);
                    oddities.stream()
                            .sorted()
                            .forEach(oddity -> apply(oddity, adapter.ports().getLast(), model));
                });
    }

    private enum Oddity {
        TWO_PORTS,
        UDEV_NAME,
        NO_CABLE,
        NO_INTERFACE,
        NO_ADDRESS,
        ONE_LANE,
        JUMBO_FRAMES,
        SEVERAL_LIDS,
        LIMITED_PARTITION
    }

    private static AdapterBuilder add(NodeBuilder node, AdapterModel model, boolean udevName) {
        String kind = model.get(Attributes.PROTOCOL) == Protocol.IWARP
                ? "iw"
                : model.get(Attributes.LINK_LAYER) == LinkLayer.ETHERNET ? "roce" : "ib";
        return udevName ? node.adapter(kind + "p" + (node.adapters().size() + 1) + "s0", model) : node.adapter(model);
    }

    private static PortBuilder apply(Oddity oddity, PortBuilder port, AdapterModel model) {
        boolean infiniband = port.linkLayer() == LinkLayer.INFINIBAND;
        return switch (oddity) {
            case TWO_PORTS, UDEV_NAME -> port;
            case NO_CABLE -> port.uncabled();
            // Only IPoIB is optional; an Ethernet port always has its interface.
            case NO_INTERFACE -> infiniband ? port.noNetdev() : port;
            case NO_ADDRESS -> port.addresses(List.of());
            case ONE_LANE ->
                port.rate(new LinkRate(1, model.get(Attributes.RATE).speed()));
            case JUMBO_FRAMES -> port.mtu(infiniband ? 4092 : 9000);
            case SEVERAL_LIDS -> infiniband ? port.lmc(2) : port;
            case LIMITED_PARTITION ->
                infiniband && model.get(Attributes.PKEY_TBL_LEN) > 1 ? port.pkeys(List.of(0x7fff, 0x8001)) : port;
        };
    }
}
