package io.fauxbric.subnet;

import io.fauxbric.core.Device;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.ManagementPort;
import io.fauxbric.core.Port;
import io.fauxbric.core.SwitchPort;
import io.fauxbric.subnet.wire.Smp;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Ports as MADs number them. */
final class Ports {
    private Ports() {}

    static int count(Device device) {
        return Math.min(device.ports().size(), Smp.MAX_PORTS);
    }

    /** A port of the device that {@code end} belongs to. 0 is {@code end} itself. */
    static Port numbered(EndPort end, int number) {
        Refusal.unless(number <= count(end.device()));
        return number == 0 ? end : end.device().port(number);
    }

    /** The ports that an end port speaks for: itself, and on a switch the external ones. */
    static Stream<Port> of(EndPort end) {
        return IntStream.rangeClosed(0, end instanceof ManagementPort ? count(end.device()) : 0)
                .mapToObj(number -> numbered(end, number));
    }

    /** The port whose addresses a port goes by. */
    static EndPort end(Port port) {
        return port instanceof SwitchPort external ? external.device().managementPort() : (EndPort) port;
    }
}
