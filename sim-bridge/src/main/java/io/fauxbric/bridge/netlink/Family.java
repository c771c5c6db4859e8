package io.fauxbric.bridge.netlink;

import io.fauxbric.core.Node;
import java.util.List;
import java.util.Optional;

/** The kernel's side of one netlink protocol. */
interface Family {
    /** Every object that the request lists, or nothing if this kind of request cannot be a dump. */
    Optional<List<Message>> dump(Node node, Request request);

    /** The one object that the request names. */
    Message get(Node node, Request request);
}
