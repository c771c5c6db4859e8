package io.fauxbric.core;

import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A cable, and what its two ends have agreed on. */
final class Link {
    private static final LinkRate UNLIMITED = new LinkRate(12, Speed.XDR);

    private final Port one;
    private final Port other;
    private final LinkRate sound;
    private LinkRate limit;
    private boolean plugged;
    private @Nullable LinkRate rate;

    Link(Port one, Port other, Optional<LinkRate> best) {
        this.one = one;
        this.other = other;
        this.sound = best.orElse(UNLIMITED);
        this.limit = sound;
        this.plugged = one.startsPlugged() && other.startsPlugged();
        update();
    }

    Port opposite(Port end) {
        return end == one ? other : one;
    }

    /** The rate in force; null while it is down. */
    @Nullable
    LinkRate rate() {
        return rate;
    }

    void setPlugged(boolean now) {
        plugged = now;
    }

    void setLimit(Optional<LinkRate> degraded) {
        limit = degraded.map(sound::negotiate).orElse(sound);
    }

    /** Trains, or drops, after anything that it depends on has changed. */
    void update() {
        if (rate == null) {
            one.modes().offerEnabled();
            other.modes().offerEnabled();
        }
        rate = plugged && one.canTrain() && other.canTrain() ? one.modes().negotiate(other.modes(), limit) : null;
    }
}
