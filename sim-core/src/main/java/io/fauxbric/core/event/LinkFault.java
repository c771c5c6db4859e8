package io.fauxbric.core.event;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Port;
import io.fauxbric.core.spec.PortName;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicLong;

/** The faults of a link that stays up. */
public sealed interface LinkFault extends Trap {
    PortName port();

    @Override
    default List<Port> ports(Cluster cluster) {
        return List.of(cluster.port(port()));
    }

    /** Loses each packet with a chance of {@code perMillion}; 0 mends the link. */
    record Loss(PortName port, int perMillion, Optional<Duration> length) implements LinkFault {
        static final int PERCENT_DIGITS = 4;
        private static final int MILLION = 1_000_000;

        @Override
        public void set(Cluster cluster, Runnable sprung) {
            if (perMillion == 0) {
                cluster.faults().links().setLoss(cluster.port(port), null);
                sprung.run();
                return;
            }
            SplittableRandom chance = cluster.faults().chance(this);
            Runnable end = cluster.faults()
                    .links()
                    .setLoss(cluster.port(port), () -> springIf(chance.nextInt(MILLION) < perMillion, sprung));
            Lengths.endAfter(cluster, length, end);
        }

        @Override
        public String toString() {
            return "link loss " + port + " "
                    + BigDecimal.valueOf(perMillion, PERCENT_DIGITS)
                            .stripTrailingZeros()
                            .toPlainString() + "%"
                    + Lengths.format(length);
        }
    }

    /** Loses the next packets. */
    record Drop(PortName port, int packets) implements LinkFault {
        @Override
        public void set(Cluster cluster, Runnable sprung) {
            AtomicLong seen = new AtomicLong();
            cluster.faults()
                    .links()
                    .setLoss(cluster.port(port), () -> springIf(seen.incrementAndGet() <= packets, sprung));
        }

        @Override
        public String toString() {
            return "link drop " + port + " " + packets + (packets == 1 ? " packet" : " packets");
        }
    }

    /** Holds each message for a time in this range; 0 mends the link. */
    record Delay(PortName port, Range nanos, Optional<Duration> length) implements LinkFault {
        @Override
        public void set(Cluster cluster, Runnable sprung) {
            if (nanos.most() == 0) {
                cluster.faults().links().setDelay(cluster.port(port), null);
                sprung.run();
                return;
            }
            SplittableRandom chance = cluster.faults().chance(this);
            Runnable end = cluster.faults().links().setDelay(cluster.port(port), () -> {
                sprung.run();
                return nanos.draw(chance);
            });
            Lengths.endAfter(cluster, length, end);
        }

        @Override
        public String toString() {
            return "link delay " + port + " " + nanos.asTimes() + Lengths.format(length);
        }
    }

    private static boolean springIf(boolean caught, Runnable sprung) {
        if (caught) {
            sprung.run();
        }
        return caught;
    }
}
