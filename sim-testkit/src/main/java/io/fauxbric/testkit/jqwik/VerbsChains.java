package io.fauxbric.testkit.jqwik;

import io.fauxbric.core.base.Names;
import io.fauxbric.testkit.Connection;
import io.fauxbric.testkit.Traffic;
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

/** Arbitrary chains of sends, writes, reads, atomics and reconnections. */
public final class VerbsChains {
    /** Around the usual inline limit and MTUs, where off-by-one errors live. */
    private static final List<Integer> EDGES =
            List.of(1, 0, 8, 63, 64, 65, 1023, 1024, 1025, 4095, 4096, 4097, Connection.BUFFER_BYTES);

    private VerbsChains() {}

    /** Lengths that fit a {@link Connection}'s buffer, with those at the edges of packets drawn often. */
    public static Arbitrary<Integer> lengths() {
        return Arbitraries.oneOf(Arbitraries.of(EDGES), Arbitraries.integers().between(0, Connection.BUFFER_BYTES));
    }

    /** One step, which prints as what it does. A list of them is a chain for a connection that the property makes. */
    public static Arbitrary<Consumer<Traffic>> actions() {
        return Combinators.combine(Arbitraries.of(Step.class), lengths()).as(Planned::new);
    }

    /** Chains on a new connection from the supplier for each run. Add actions of your own with {@code withAction}. */
    public static ActionChainArbitrary<Traffic> on(Supplier<Connection> connections) {
        Action.Independent<Traffic> any = () -> actions().map(step -> Transformer.mutate(step.toString(), step));
        return ActionChain.startWith(() -> new Traffic(connections.get()))
                .withAction(any)
                .withMaxTransformations(20);
    }

    private enum Step {
        SEND,
        WRITE,
        READ,
        FETCH_ADD,
        SWAP_ENDS,
        RECONNECT
    }

    private record Planned(Step step, int length) implements Consumer<Traffic> {
        @Override
        public void accept(Traffic traffic) {
            switch (step) {
                case SEND -> traffic.send(length);
                case WRITE -> traffic.write(length);
                case READ -> traffic.read(length);
                case FETCH_ADD -> traffic.fetchAdd();
                case SWAP_ENDS -> traffic.swapEnds();
                case RECONNECT -> traffic.reconnect();
            }
        }

        @Override
        public String toString() {
            return Names.of(step) + (step.compareTo(Step.READ) <= 0 ? " " + length + " bytes" : "");
        }
    }
}
