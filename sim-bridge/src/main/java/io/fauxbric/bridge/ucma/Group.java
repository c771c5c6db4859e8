package io.fauxbric.bridge.ucma;

import io.fauxbric.verbs.cm.CmAddress;
import io.fauxbric.verbs.cm.Membership;

/** A multicast membership as a program holds it. */
final class Group {
    final int handle;
    final Context owner;
    final Membership membership;
    int eventsReported;

    Group(int handle, Context owner, long uid, CmAddress address, boolean sendOnly) {
        this.handle = handle;
        this.owner = owner;
        this.membership = owner.id.join(
                address,
                sendOnly,
                event ->
                        owner.channel.post(new Notice(owner, null, this, Events.encode(event, owner.id, uid, handle))));
    }
}
