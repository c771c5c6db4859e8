package io.fauxbric.scenarios.replay;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Counter;
import io.fauxbric.core.Port;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.event.FabricAction;
import io.fauxbric.core.spec.PortBuilder;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Turns the changes in one port's files into events. */
final class WatchedPort {
    private final Map<String, String> values = new HashMap<>();

    /** What the replayed events have added to counters by themselves, and the recording has yet to show. */
    private final Map<Counter, Long> credit = new EnumMap<>(Counter.class);

    /** A file's first value is where the port starts, and the recorded tree already has that. */
    void see(Stage stage, Port port, String file, String value) {
        String before = values.put(file, value);
        if (before == null || before.equals(value)) {
            return;
        }
        switch (file) {
            case "state" -> keepingCredit(port, () -> stage.link(port, !value.startsWith(PortState.DOWN.code() + ":")));
            case "rate" -> keepingCredit(port, () -> rate(stage, port, LinkRate.parseSysfs(value)));
            case "lid" -> lid(stage, port, Numbers.inRange(value, 0, 0xffff));
            default ->
                count(
                        stage,
                        port,
                        Names.constant(Counter.class, "counter", file.substring(file.indexOf('/') + 1)),
                        Numbers.unsigned(value) - Numbers.unsigned(before));
        }
    }

    /** A port without a link shows a rate that means nothing. */
    private static void rate(Stage stage, Port port, LinkRate rate) {
        if (port.hasLink() && !port.rate().equals(rate)) {
            stage.act(new FabricAction.Degrade(port.name(), Optional.of(rate.lanes()), Optional.of(rate.speed())));
            if (!port.rate().equals(rate)) {
                throw new InputException(port + " went to " + rate + ", which is faster than it was recorded");
            }
        }
    }

    private static void lid(Stage stage, Port port, int lid) {
        if (lid > 0 && lid <= PortBuilder.LAST_UNICAST_LID && port instanceof AdapterPort end && end.lid() != lid) {
            stage.act(new FabricAction.SetLid(port.name(), lid));
        }
    }

    private void count(Stage stage, Port port, Counter counter, long rise) {
        if (rise < 0) {
            throw new InputException(
                    "the counter " + counter.key() + " of " + port + " was reset, and no event does that");
        }
        if (counter == Counter.LINK_DOWNED && rise > credit.getOrDefault(counter, 0L) && port.hasLink()) {
            // The link went and came back between two readings.
            keepingCredit(port, () -> {
                stage.link(port, false);
                stage.link(port, true);
            });
        }
        long covered = Math.min(rise, credit.getOrDefault(counter, 0L));
        credit.merge(counter, -covered, Long::sum);
        if (rise > covered) {
            stage.count(port, counter, rise - covered);
        }
    }

    private void keepingCredit(Port port, Runnable change) {
        List<Counter> counters = List.of(Counter.LINK_DOWNED, Counter.LINK_ERROR_RECOVERY);
        counters.forEach(counter -> credit.merge(counter, -port.counters().get(counter), Long::sum));
        try {
            change.run();
        } finally {
            counters.forEach(counter -> credit.merge(counter, port.counters().get(counter), Long::sum));
        }
    }
}
