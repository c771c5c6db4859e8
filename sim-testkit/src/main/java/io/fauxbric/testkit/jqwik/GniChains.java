package io.fauxbric.testkit.jqwik;

import io.fauxbric.core.base.Names;
import io.fauxbric.gni.Atomic;
import io.fauxbric.gni.Generation;
import io.fauxbric.gni.Post;
import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.GniTraffic;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.ActionChainArbitrary;
import net.jqwik.api.state.Transformer;

/** Arbitrary Cray machines, atomics, and chains of uGNI transfers. */
public final class GniChains {
    private static final int GET_ALIGNMENT = 4;

    private GniChains() {}

    /** Small dragonflies of Aries or tori of Gemini, each with a seed, and with {@code node1} and {@code node2} at least. */
    public static Arbitrary<ClusterPlan> machines(Generation generation) {
        Arbitrary<String> names = generation == Generation.ARIES
                ? Arbitraries.integers().between(2, 80).map(nodes -> "dragonfly:" + nodes + ":aries")
                : Arbitraries.integers()
                        .between(1, 3)
                        .tuple3()
                        .map(size -> "torus:" + size.get1() + "x" + size.get2() + "x" + size.get3() + ":gemini");
        return Combinators.combine(names, Arbitraries.longs())
                .as((name, seed) -> ClusterPlan.of(name).withSeed(seed));
    }

    /** Every atomic that a generation has. */
    public static Arbitrary<Atomic> atomics(Generation generation) {
        List<Atomic> forms = new ArrayList<>();
        for (Atomic.Operation operation : Atomic.Operation.values()) {
            if (operation.isOnGemini()) {
                forms.add(Atomic.firstGeneration(operation, 0, 0));
                if (operation != Atomic.Operation.COMPARE_SWAP) {
                    forms.add(forms.getLast().withoutFetch());
                }
            }
            for (int bytes : generation == Generation.ARIES ? List.of(Integer.BYTES, Long.BYTES) : List.<Integer>of()) {
                forms.add(Atomic.secondGeneration(operation, bytes, 0, 0));
                forms.add(forms.getLast().withoutFetch());
            }
        }
        return Combinators.combine(Arbitraries.of(forms), Arbitraries.longs(), Arbitraries.longs())
                .as((form, first, second) -> new Atomic(form.command(), first, second));
    }

    /** One step that the generation allows, which prints as what it does. */
    public static Arbitrary<Consumer<GniTraffic>> actions(Generation generation) {
        Arbitrary<Post.Type> types =
                Arbitraries.of(Post.Type.FMA_PUT, Post.Type.FMA_GET, Post.Type.RDMA_PUT, Post.Type.RDMA_GET);
        return Arbitraries.oneOf(
                Combinators.combine(types, Arbitraries.integers().between(1, GniTraffic.LONGEST_POST))
                        .as(GniChains::move),
                Arbitraries.integers()
                        .between(0, GniTraffic.LONGEST_MESSAGE)
                        .map(bytes -> step("send " + bytes + " bytes", traffic -> traffic.send(bytes))),
                atomics(generation).map(atomic -> step(atomic.toString(), traffic -> traffic.atomic(atomic))),
                Arbitraries.just(step("swap-ends", GniTraffic::swapEnds)));
    }

    /** Chains on new traffic from the supplier for each run. Add actions of your own with {@code withAction}. */
    public static ActionChainArbitrary<GniTraffic> on(Generation generation, Supplier<GniTraffic> traffic) {
        Action.Independent<GniTraffic> any =
                () -> actions(generation).map(step -> Transformer.mutate(step.toString(), step));
        return ActionChain.startWith(traffic).withAction(any).withMaxTransformations(20);
    }

    private static Consumer<GniTraffic> move(Post.Type type, int wanted) {
        int bytes = type.isGet() ? Math.ceilDiv(wanted, GET_ALIGNMENT) * GET_ALIGNMENT : wanted;
        return step(Names.of(type) + " " + bytes + " bytes", traffic -> traffic.move(type, bytes));
    }

    private static Consumer<GniTraffic> step(String words, Consumer<GniTraffic> action) {
        return new Consumer<>() {
            @Override
            public void accept(GniTraffic traffic) {
                action.accept(traffic);
            }

            @Override
            public String toString() {
                return words;
            }
        };
    }
}
