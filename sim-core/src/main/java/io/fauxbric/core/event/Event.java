package io.fauxbric.core.event;

import io.fauxbric.core.trace.Verb;
import java.util.Optional;

/** Something that happens to a cluster, and when: {@code at 2s link down node1/mlx5_0/1}. */
public record Event(Trigger trigger, Action action) {
    /**
     * Reads one event. {@link #toString} writes it back.
     *
     * @throws InputException with the nearest valid word
     */
    public static Event parse(String text) {
        return new EventParser(text).event();
    }

    @Override
    public String toString() {
        return switch (trigger) {
            case Trigger.Now() -> action.toString();
            case Trigger.At(Range nanos) -> "at " + nanos.asTimes() + " " + action;
            case Trigger.AfterPackets(Range count) -> "after " + count.counting("packet") + " " + action;
            case Trigger.AfterCalls(Range count, Optional<Verb> verb) ->
                "after " + count.counting(verb.map(one -> one + " call").orElse("call")) + " " + action;
        };
    }
}
