package io.fauxbric.gni.device;

import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.ILLEGAL_OP;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.SIZE_ERROR;

import io.fauxbric.core.trace.Verb;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Notify;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Transfer;
import java.util.List;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/** One post, from its checks to its events. */
final class Transaction {
    private static final long MOST_CHAINED_BYTES = 1 << 30;
    private static final long MOST_CHAINED_BYTES_SHARED = 1 << 20;

    private final SimEndpoint endpoint;
    private final SimNic nic;
    private final Post post;
    private final SimCq cq;
    private final List<Piece> pieces;
    private final int localEventId;
    private int underWay;
    private Status worst = Status.OK;

    Transaction(SimEndpoint endpoint, Post post, List<Transfer> links) {
        this.endpoint = endpoint;
        this.nic = endpoint.nic;
        this.post = post;
        nic.begin(Verb.POST_SEND);
        switch (post.type()) {
            case NONE -> throw INVALID_PARAM.because("the post has no type");
            case CE, FMA_GET_W_FLAG, AMO_W_FLAG -> throw ILLEGAL_OP.because(post.type() + " is not modelled");
            default -> {}
        }
        INVALID_PARAM.unless(
                localEvents() < 2 || nic.modes.contains(DomainMode.DUAL_EVENTS), "two events need DUAL_EVENTS");
        SimCq chosen =
                nic.own(post.type().isBte() && post.completions() != null ? post.completions() : endpoint.completions);
        if (chosen == null) {
            throw INVALID_PARAM.because("the endpoint has no CQ");
        }
        this.cq = chosen;
        this.localEventId = endpoint.localEventId();
        this.pieces = Stream.concat(
                        Stream.of(new Transfer(endpoint, post.local(), post.remote(), post.bytes(), post.atomic())),
                        links.stream())
                .map(transfer -> new Piece(endpoint.nic, post, transfer))
                .toList();
    }

    static void checkChain(SimNic nic, Post head, List<Transfer> links) {
        INVALID_PARAM.unless(
                Set.of(Post.Type.FMA_PUT, Post.Type.FMA_GET, Post.Type.AMO).contains(head.type()),
                "a chain holds FMA puts, gets or atomics");
        double bytes =
                head.bytes() + links.stream().mapToDouble(Transfer::bytes).sum();
        SIZE_ERROR.unless(
                bytes
                        <= (double)
                                (nic.modes.contains(DomainMode.FMA_SHARED)
                                        ? MOST_CHAINED_BYTES_SHARED
                                        : MOST_CHAINED_BYTES),
                "the chain is too long");
    }

    private int localEvents() {
        return (post.events().contains(Notify.LOCAL) ? 1 : 0) + (post.events().contains(Notify.GLOBAL) ? 1 : 0);
    }

    void start() {
        Runnable release = endpoint.reserve(cq)
                .orElseThrow(() -> ERROR_RESOURCE.because("as many posts are outstanding as the CQ holds"));
        Status verdict = nic.device.verdict();
        OptionalLong remoteEvent = post.type() == Post.Type.CQWRITE
                ? OptionalLong.of(CqEntry.written(post.value()))
                : post.events().contains(Notify.REMOTE)
                        ? OptionalLong.of(CqEntry.of(CqEvent.Type.POST, endpoint.remoteEventId(), 0, Status.OK))
                        : OptionalLong.empty();
        Sender.Routing routing = new Sender.Routing(post.type().isBte(), post.inOrder(), post.fence());
        underWay = pieces.size();
        for (Piece piece : pieces) {
            nic.sender.send(piece.path(), piece.bytes(), routing, () -> {
                Status status = verdict == Status.OK ? piece.land(remoteEvent) : verdict;
                // The answer has the same way to go back.
                long wait = status.waitNanos();
                Flights flights = nic.device.gni.flights();
                flights.launch(
                        flights.now() + wait + piece.path().latencyNanos(0), wait, () -> answered(status, release));
            });
        }
    }

    private void answered(Status status, Runnable release) {
        if (worst == Status.OK || (worst.isRecoverable() && status != Status.OK)) {
            worst = status;
        }
        if (--underWay > 0) {
            return;
        }
        int events = worst == Status.OK ? localEvents() : 1;
        for (int i = 1; i <= events; i++) {
            cq.addPost(post.id(), localEventId, worst, i == events ? release : () -> {});
        }
        if (events == 0) {
            release.run();
        }
        nic.punish(worst);
    }
}
