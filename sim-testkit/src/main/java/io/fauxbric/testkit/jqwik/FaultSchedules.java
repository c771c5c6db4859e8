package io.fauxbric.testkit.jqwik;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.AdapterSpec;
import io.fauxbric.core.spec.PortSpec;
import io.fauxbric.testkit.ClusterPlan;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;

/**
 * Arbitrary faults for a cluster. They are triggered by counts and not by time, so that they land at the same point of a real
 * program on every run. They shrink toward none, toward the first adapter and the first packet, and toward milder kinds.
 */
public final class FaultSchedules {
    private static final int MOST_FAULTS = 3;

    /** The kinds of fault, mildest first. */
    public enum Kind {
        DROP,
        DELAY,
        LOSS,
        FAILED_REQUEST,
        FAILED_CALL,
        FLAP,
        EXHAUSTED,
        READDRESSED,
        LINK_DOWN,
        NODE_DOWN,
        FATAL,
        REMOVAL
    }

    private FaultSchedules() {}

    /** The plan with up to three faults of these kinds, or of any if none is named. They need not fire. */
    public static Arbitrary<ClusterPlan> on(ClusterPlan plan, Kind... kinds) {
        return events(plan, kinds).list().ofMaxSize(MOST_FAULTS).map(plan::withPossibleEvents);
    }

    /** One fault, on any adapter of the plan. */
    public static Arbitrary<Event> events(ClusterPlan plan, Kind... kinds) {
        List<Target> adapters = plan.spec().nodes().stream()
                .flatMap(node -> node.adapters().stream().map(adapter -> new Target(node.name(), adapter)))
                .toList();
        if (adapters.isEmpty()) {
            throw new InputException("the cluster has no adapter to put a fault on");
        }
        return Combinators.combine(
                        Arbitraries.of(kinds.length == 0 ? Kind.values() : kinds),
                        Arbitraries.of(adapters),
                        Arbitraries.integers().between(1, 12),
                        Arbitraries.integers().between(0, 11))
                .as((kind, adapter, when, variant) -> Event.parse(words(kind, adapter, when, variant)));
    }

    private record Target(String node, AdapterSpec adapter) {
        /** A new LID, P_Key or subnet prefix on InfiniBand; elsewhere its address is taken away, or failing that its link. */
        String readdressed(String port, int variant) {
            PortSpec first = adapter.ports().getFirst();
            if (first.linkLayer() == LinkLayer.INFINIBAND) {
                return pick(variant, "lid set @ 16384", "pkey set @ 0x8001", "gid prefix @ 0xfec0000000000000")
                        .replace("@", port);
            }
            return first.netdev()
                    .filter(netdev -> !netdev.addresses().isEmpty())
                    .map(netdev -> "address remove " + node + "/" + netdev.name() + " "
                            + netdev.addresses().getFirst())
                    .orElse("link down " + port);
        }
    }

    private static String words(Kind kind, Target target, int when, int variant) {
        String adapter = target.node + "/" + target.adapter.name();
        String port = adapter + "/1";
        String later = "after " + when + " packets ";
        String fromStart = when == 1 ? "" : "after " + (when - 1) + " packets ";
        return switch (kind) {
            case DROP -> fromStart + "link drop " + port + " " + pick(variant, 1, 2, 5, 20) + " packets";
            case DELAY -> fromStart + "link delay " + port + " " + pick(variant, "100us", "0s..1ms", "5ms");
            case LOSS -> fromStart + "link loss " + port + " " + pick(variant, "1%", "10%", "50%");
            case FAILED_REQUEST ->
                "complete " + when + " "
                        + pick(
                                        variant,
                                        "send on @ with RETRY_EXC_ERR",
                                        "send on @ with REM_ACCESS_ERR",
                                        "send on @ with RNR_RETRY_EXC_ERR",
                                        "send on @ with LOC_PROT_ERR",
                                        "receive on @ with LOC_LEN_ERR",
                                        "receive on @ with LOC_PROT_ERR")
                                .replace("@", adapter);
            case FAILED_CALL ->
                "fail " + when + " "
                        + pick(variant, "post_send", "post_recv", "reg_mr", "create_qp", "create_cq", "modify_qp")
                        + " on " + adapter + " with ENOMEM";
            case FLAP -> later + "link flap " + port + " for " + pick(variant, "1ms", "100ms", "1s");
            case EXHAUSTED ->
                "after " + when + " calls device exhaust " + adapter + " " + pick(variant, "mr", "qp", "cq", "pd");
            case READDRESSED -> later + target.readdressed(port, variant);
            case NODE_DOWN -> later + "node down " + target.node;
            case LINK_DOWN -> later + "link down " + port;
            case FATAL -> later + "device fatal " + adapter;
            case REMOVAL -> later + "device remove " + adapter;
        };
    }

    private static String pick(int variant, Object... choices) {
        return choices[variant % choices.length].toString();
    }
}
