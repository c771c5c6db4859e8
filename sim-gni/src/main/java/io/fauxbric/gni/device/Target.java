package io.fauxbric.gni.device;

import io.fauxbric.core.memory.Span;
import io.fauxbric.gni.Location;
import java.util.Optional;

/** What a request finds at the far NIC. */
sealed interface Target {
    record Reached(Region region, Span span) implements Target {}

    record Refused(Status status) implements Target {}

    /** Crosses the network with {@code carried} bytes, and asks for a range of {@code bytes} in the sender's job. */
    static Target reach(SimNic sender, Path path, Location start, long bytes, long carried, boolean writes) {
        Optional<NicDevice> device = path.cross(carried);
        if (device.isEmpty()) {
            return new Refused(Status.NO_RESPONSE);
        }
        Region region = device.get()
                .shareOf(sender.share.job)
                .flatMap(share -> share.find(start.handle()))
                .orElse(null);
        if (region == null) {
            return new Refused(Status.BAD_DESCRIPTOR);
        }
        if (writes && region.readOnly) {
            return new Refused(Status.WRITE_PROTECTED);
        }
        return region.span(start, bytes)
                .<Target>map(span -> new Reached(region, span))
                .orElse(new Refused(Status.OUT_OF_BOUNDS));
    }
}
