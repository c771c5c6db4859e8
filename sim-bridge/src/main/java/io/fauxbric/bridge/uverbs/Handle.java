package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.rxe.SendRing;
import io.fauxbric.verbs.device.Resource;
import org.jspecify.annotations.Nullable;

/** One object of a context as the kernel keeps it: the device's resource, and what the library needs to know of it. */
final class Handle {
    final int number;
    final Resource resource;
    /** The library's own pointer, which comes back in events. */
    final long userHandle;

    /** The library waits until it has acknowledged as many events as it was given. */
    int asyncEventsReported;

    int completionEventsReported;

    @Nullable
    EventFile channel;

    @Nullable
    SendRing sends;

    Handle(int number, Resource resource, long userHandle) {
        this.number = number;
        this.resource = resource;
        this.userHandle = userHandle;
    }
}
