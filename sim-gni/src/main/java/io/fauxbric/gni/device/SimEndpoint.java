package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.INVALID_STATE;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static io.fauxbric.gni.ReturnCode.NO_MATCH;

import io.fauxbric.gni.Datagram;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.Message;
import io.fauxbric.gni.Peer;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Transfer;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An endpoint's binding. Posts, datagrams and short messages have classes of their own. */
final class SimEndpoint implements Endpoint, Pollable {
    private record Mailboxes(Outbox out, Inbox in) {}

    final SimNic nic;
    final @Nullable SimCq completions;

    private @Nullable Peer peer;
    private @Nullable Mailboxes mailboxes;
    private @Nullable Integer localEvent;
    private int remoteEvent;
    private int requests;

    SimEndpoint(SimNic nic, @Nullable SimCq completions) {
        this.nic = nic;
        this.completions = completions;
        this.remoteEvent = nic.peer().instance();
    }

    @Override
    public void bind(Peer to) {
        checkOpen();
        INVALID_PARAM.unless(peer == null, "the endpoint is bound already");
        peer = to;
    }

    @Override
    public void unbind() {
        checkOpen();
        NOT_DONE.unless(requests == 0 && !nic.datagrams.isPending(this), "the endpoint has requests under way");
        forgetPeer();
    }

    private void forgetPeer() {
        if (mailboxes != null) {
            mailboxes.in.close();
        }
        mailboxes = null;
        peer = null;
        nic.door().changed(this);
    }

    @Override
    public void setEventData(int local, int remote) {
        checkOpen();
        localEvent = local;
        remoteEvent = remote;
    }

    int localEventId() {
        return Objects.requireNonNullElse(localEvent, peer().instance()) & nic.device.chip.eventIdMask();
    }

    int remoteEventId() {
        return remoteEvent & nic.device.chip.eventIdMask();
    }

    Peer peer() {
        checkOpen();
        if (peer == null) {
            throw INVALID_PARAM.because("the endpoint is not bound");
        }
        return peer;
    }

    Path path() {
        return nic.device.pathTo(peer().nicAddress());
    }

    /** Takes a place in a queue for a request, and returns what gives it back. */
    Optional<Runnable> reserve(SimCq cq) {
        if (!cq.reserve()) {
            return Optional.empty();
        }
        requests++;
        return Optional.of(() -> {
            cq.release();
            requests--;
        });
    }

    @Override
    public void post(Post post) {
        new Transaction(this, post, List.of()).start();
    }

    @Override
    public void postChain(Post head, List<Transfer> links) {
        Transaction.checkChain(nic, head, links);
        new Transaction(this, head, links).start();
    }

    @Override
    public void postDatagram(long id, byte[] data, int capacity) {
        checkOpen();
        nic.datagrams.post(new Exchange(this, peer, id, data.clone(), capacity));
    }

    @Override
    public Datagram testDatagram(long id) {
        checkOpen();
        return nic.datagrams.test(this, id);
    }

    @Override
    public void cancelDatagram() {
        checkOpen();
        NO_MATCH.unless(nic.datagrams.cancel(this), "the endpoint has no datagram");
    }

    @Override
    public void openMailboxes(Mailbox own, Mailbox peers) {
        checkOpen();
        INVALID_STATE.unless(peer != null, "the endpoint is not bound");
        mailboxes = new Mailboxes(new Outbox(this, own, peers), new Inbox(this, own, peers));
        nic.door().changed(this);
    }

    @Override
    public boolean send(byte[] message, int id, int tag) {
        return mailboxes().out.send(message, id, tag);
    }

    @Override
    public Optional<Message> nextMessage(int tag) {
        return mailboxes().in.next(tag);
    }

    @Override
    public void releaseMessage() {
        mailboxes().in.release();
    }

    @Override
    public Optional<Preview> preview() {
        return mailboxes == null ? Optional.empty() : mailboxes.in.preview();
    }

    @Override
    public void see() {
        if (mailboxes != null) {
            mailboxes.in.see();
        }
    }

    @Override
    public void take() {
        if (mailboxes != null) {
            mailboxes.in.see();
            mailboxes.in.release();
        }
    }

    @Override
    public boolean canBeAwaited() {
        return false;
    }

    private Mailboxes mailboxes() {
        if (mailboxes == null) {
            throw INVALID_PARAM.because("the endpoint has no mailboxes");
        }
        return mailboxes;
    }

    boolean isOpen() {
        return nic.endpoints.contains(this);
    }

    private void checkOpen() {
        INVALID_PARAM.unless(isOpen(), "the endpoint has been destroyed");
    }

    @Override
    public void close() {
        checkOpen();
        nic.datagrams.abandon(this);
        forgetPeer();
        nic.endpoints.remove(this);
    }
}
