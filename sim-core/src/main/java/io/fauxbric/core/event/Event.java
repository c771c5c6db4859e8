package io.fauxbric.core.event;

import io.fauxbric.core.base.Numbers;
import java.time.Duration;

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
            case Trigger.At(Duration time) -> "at " + Numbers.format(time) + " " + action;
            case Trigger.AfterPackets(long count) -> "after " + count + " packets " + action;
        };
    }
}
