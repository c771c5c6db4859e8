package io.fauxbric.core;

import static io.fauxbric.core.base.LinkRate.widthCode;

import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The widths and speeds at which a port can run, and those that it offers when its link trains. */
public final class LinkModes {
    private static final int[] LANES_WIDEST_FIRST = {12, 8, 4, 2, 1};
    private static final List<Speed> SPEEDS = List.of(Speed.values());

    private final LinkRate best;
    private final int supportedWidths;
    private int enabledWidths;
    private int enabledSpeeds;
    private int offeredWidths;
    private int offeredSpeeds;

    LinkModes(LinkRate best) {
        this.best = best;
        this.supportedWidths = widthsUpTo(best);
        enable(supportedWidths, supportedSpeeds());
        offerEnabled();
    }

    public LinkRate best() {
        return best;
    }

    /** A mask of {@link LinkRate#widthCode}s. */
    public int supportedWidths() {
        return supportedWidths;
    }

    /** Two lanes came with HDR. */
    private static int widthsUpTo(LinkRate best) {
        int mask = 0;
        for (int lanes : LANES_WIDEST_FIRST) {
            if (lanes == best.lanes()
                    || (lanes < best.lanes() && (lanes != 2 || best.speed().compareTo(Speed.HDR) >= 0))) {
                mask |= widthCode(lanes);
            }
        }
        return mask;
    }

    /** A mask of {@link Speed#code}s. */
    public int supportedSpeeds() {
        return best.speed().code() * 2 - 1;
    }

    public int enabledWidths() {
        return enabledWidths;
    }

    public int enabledSpeeds() {
        return enabledSpeeds;
    }

    void enable(int widths, int speeds) {
        enabledWidths = widths & supportedWidths();
        enabledSpeeds = speeds & supportedSpeeds();
    }

    void offerEnabled() {
        offeredWidths = enabledWidths;
        offeredSpeeds = enabledSpeeds;
    }

    /** The best rate that both ends offer and the cable carries; null if there is none. */
    @Nullable
    LinkRate negotiate(LinkModes other, LinkRate cable) {
        int speeds = offeredSpeeds & other.offeredSpeeds & (cable.speed().code() * 2 - 1);
        int widths = offeredWidths & other.offeredWidths;
        // A cable that is known to run two lanes does so between any ports.
        widths |= cable.lanes() == 2 && (widths & widthCode(4)) != 0 ? widthCode(2) : 0;
        for (int lanes : LANES_WIDEST_FIRST) {
            if (speeds != 0 && lanes <= cable.lanes() && (widths & widthCode(lanes)) != 0) {
                return new LinkRate(lanes, SPEEDS.get(Integer.numberOfTrailingZeros(Integer.highestOneBit(speeds))));
            }
        }
        return null;
    }
}
