package io.fauxbric.checks.verbs;

import io.fauxbric.checks.NodeJvm;
import io.fauxbric.checks.libibverbs.Libibverbs;
import io.fauxbric.checks.verbs.bench.Departure;
import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.verbs.VerbsContext;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What {@code fauxbric check verbs} does. */
public final class VerbsCheck {
    private static final int SOFT_ROCE_VENDOR = 0xff_ffff;
    private static final String PROVIDER_DEPARTURES = "rxe-provider";

    private VerbsCheck() {}

    /** Compares the model with the named device, or else the first, or else with the model through the bridge. */
    public static VerbsResult run(Optional<String> device, Plan plan) throws IOException, InterruptedException {
        Libibverbs library = library();
        List<String> names = library.deviceNames();
        if (device.isPresent() && !names.contains(device.get())) {
            throw Names.unknown("RDMA device", device.get(), names);
        }
        if (names.isEmpty()) {
            return throughBridge(plan);
        }
        try (VerbsContext context = library.open(device.orElse(names.getFirst()))) {
            Target target = Target.of(context, plan.port(), plan.gidIndex());
            List<Departure> departures = target.device().vendorId() != SOFT_ROCE_VENDOR
                    ? List.of()
                    : Stream.of(PROVIDER_DEPARTURES, "soft-roce")
                            .flatMap(name -> Departure.load(name).stream())
                            .toList();
            return new Comparison(target, departures, plan).run(false);
        }
    }

    /** Runs the comparison in a second JVM, which is a program on a simulated node like any other. */
    static VerbsResult throughBridge(Plan plan) throws IOException, InterruptedException {
        return NodeJvm.run(
                ClusterSpec.pair(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER)),
                plan.seed(),
                OnNode.class,
                plan.arguments(),
                VerbsResult.class);
    }

    private static Libibverbs library() {
        return Libibverbs.load()
                .orElseThrow(() -> new InputException("the check needs libibverbs.so.1 for x86-64; install rdma-core"));
    }

    /** The second JVM. */
    static final class OnNode {
        private OnNode() {}

        static void main(String[] arguments) {
            Plan plan = Plan.of(List.of(arguments));
            NodeJvm.answer(() -> {
                try (VerbsContext context = library().open("mlx5_0")) {
                    Target target = Target.of(context, plan.port(), plan.gidIndex());
                    return new Comparison(target, Departure.load(PROVIDER_DEPARTURES), plan).run(true);
                }
            });
        }
    }
}
