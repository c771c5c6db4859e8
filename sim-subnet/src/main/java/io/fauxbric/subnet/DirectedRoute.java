package io.fauxbric.subnet;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.Port;
import io.fauxbric.core.Switch;
import io.fauxbric.core.base.Errno;
import io.fauxbric.subnet.wire.Mad;
import org.jspecify.annotations.Nullable;

/** The part of a subnet management packet's way that the packet itself lists, port by port (IBA 14.2.2). */
final class DirectedRoute {
    private DirectedRoute() {}

    /** Linux refuses a packet that could not leave the port. */
    static void check(AdapterPort port, byte[] mad) {
        int hops = Mad.HOP_COUNT.get(mad);
        boolean startsHere = !Mad.RETURNING.isSet(mad) && Mad.DR_SLID.get(mad) == Mad.PERMISSIVE_LID;
        if (hops > Mad.MAX_HOPS
                || (startsHere
                        && hops > 0
                        && (Mad.HOP_POINTER.get(mad) != 0 || mad[Mad.INITIAL_PATH + 1] != port.number()))) {
            throw Errno.EINVAL.because("the directed route does not start at " + port);
        }
    }

    /** Takes the packet to the other end of its path, noting the way back in it; null if it is lost. */
    static Transit.@Nullable Stop follow(Transit.Stop start, byte[] mad) {
        int hops = Mad.HOP_COUNT.get(mad);
        boolean returning = Mad.RETURNING.isSet(mad);
        Port at = start.entry();
        for (int step = 1; step <= hops && at != null; step++) {
            int number =
                    Byte.toUnsignedInt(mad[returning ? Mad.RETURN_PATH + hops + 1 - step : Mad.INITIAL_PATH + step]);
            Port exit = at.device() instanceof Switch relay
                    ? number >= 1 && number <= relay.ports().size()
                            ? relay.ports().get(number - 1)
                            : null
                    : step == 1 && number == at.number() ? at : null;
            at = exit == null ? null : exit.sendDirect(Mad.PACKET_BYTES);
            if (at != null && !returning) {
                mad[Mad.RETURN_PATH + step] = (byte) at.number();
            }
        }
        Mad.HOP_POINTER.set(mad, returning ? 0 : hops + 1);
        return at == null
                ? null
                : new Transit.Stop(at.device() instanceof Switch relay ? relay.managementPort() : (EndPort) at, at);
    }
}
