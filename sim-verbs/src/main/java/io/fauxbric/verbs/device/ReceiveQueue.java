package io.fauxbric.verbs.device;

import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.ReceiveRequest;

/** The receives of a queue pair or of a shared queue, with the sizes that bound them. */
record ReceiveQueue(ReceiveStore store, int capacity, int maxSge) {
    void post(ReceiveRequest request) {
        if (store.size() >= capacity) {
            throw Errno.ENOMEM.because("the receive queue is full");
        }
        if (request.buffers().size() > maxSge) {
            throw Errno.EINVAL.because("a receive here has at most " + maxSge + " buffers");
        }
        store.add(request);
    }
}
