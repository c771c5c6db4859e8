package io.fauxbric.checks.gni;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import io.fauxbric.gni.Cq;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.Datagram;
import io.fauxbric.gni.Domain;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.Nic;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Ugni;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** A domain with two CQs, an endpoint and registered memory. */
public final class Side {
    public static final int BYTES = 16384;
    static final int CQ_ENTRIES = 64;

    /** Far above any need; it only turns a hang into a failure. */
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    public final Ugni ugni;
    public final Domain domain;
    public final Nic nic;
    public final Cq sent;
    public final Cq arrived;
    public final Endpoint endpoint;
    public final MemorySegment memory;
    public final Location region;

    public Side(Ugni ugni, int instance) {
        this.ugni = ugni;
        this.domain = ugni.createDomain(instance, ugni.job(), Set.of(DomainMode.ERR_NO_KILL));
        this.nic = domain.attach();
        this.sent = nic.createCq(CQ_ENTRIES, false);
        this.arrived = nic.createCq(CQ_ENTRIES, false);
        this.endpoint = nic.createEndpoint(sent);
        this.memory = ugni.allocate(BYTES);
        this.region = nic.register(memory, arrived);
    }

    public <T> T await(Supplier<Optional<T>> poll) {
        return ugni.await(PATIENCE, poll);
    }

    public CqEvent next(Cq cq) {
        return await(cq::poll);
    }

    /** Posts, and waits for the post's event. */
    public CqEvent finish(Post post) {
        endpoint.post(post);
        CqEvent event = next(sent);
        sent.completed(event);
        return event;
    }

    /** A mailbox at the start of its memory. */
    public Mailbox mailbox(int credits, int longestMessage) {
        return new Mailbox(region, ugni.mailboxBytes(credits, longestMessage), credits, longestMessage, true);
    }

    public byte[] read(long address, int bytes) {
        return memory.asSlice(address - memory.address(), bytes).toArray(JAVA_BYTE);
    }

    Datagram finishDatagram(Endpoint posted, long id) {
        return await(() -> Optional.of(posted.testDatagram(id))
                .filter(found ->
                        found.state() != Datagram.State.PENDING && found.state() != Datagram.State.REMOTE_DATA));
    }
}
