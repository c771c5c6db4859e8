package io.fauxbric.verbs.cm;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One end of a connection on InfiniBand or RoCE: the REQ, REP, RTU, MRA, REJ, DREQ and DREP of IBA chapter 12. */
final class IbConnection implements Exchange {
    private static final int REQ_PRIVATE_BYTES = 92;
    private static final int REP_PRIVATE_BYTES = 196;
    private static final int REJ_PRIVATE_BYTES = 148;
    private static final int PSN_LIMIT = 1 << 24;

    private enum State {
        IDLE,
        REQ_SENT,
        REQ_RECEIVED,
        REP_SENT,
        REP_RECEIVED,
        ESTABLISHED,
        DREQ_SENT,
        DREQ_RECEIVED,
        TIMEWAIT
    }

    private final CmId id;
    private final Attachment local;
    private final PathRecord path;
    private final int firstPsn;
    private final Retries retries;
    private State state;
    private @Nullable IbConnection peer;
    private Host.@Nullable RemoteQp remoteQp;

    /** The peer's REQ or REP. */
    private ConnectionParameters received = ConnectionParameters.NONE;

    private long responseMillis = IbTimes.RESPONSE_MILLIS;
    private int ackTimeout;
    private int retryCount;
    private int responderResources;
    private int initiatorDepth;
    private boolean peerIsBusy;
    private boolean disconnected;

    private IbConnection(CmId id, PathRecord path, State state) {
        this.id = id;
        this.local = id.attached();
        this.path = path;
        this.state = state;
        this.firstPsn = id.host.manager.random().nextInt(PSN_LIMIT);
        this.retries = id.host.retries();
        this.ackTimeout = path.packetLifetime() + 1;
    }

    static IbConnection connect(CmId id, PathRecord path, ConnectionParameters parameters) {
        ConnectionParameters request = parameters.asReceived(Arrival.privateRoom(id, REQ_PRIVATE_BYTES), true);
        IbConnection active = new IbConnection(id, path, State.REQ_SENT);
        active.retryCount = request.retryCount();
        active.responderResources = parameters.responderResources();
        active.responseMillis += 2 * IbTimes.millis(path.packetLifetime());
        active.repeat(
                port -> id.findListeners(port, listeners -> active.requestArrived(port, listeners, request)),
                active::unanswered);
        return active;
    }

    /** What the node behind {@code port} does with this end's REQ. */
    private void requestArrived(AdapterPort port, List<CmId> listeners, ConnectionParameters request) {
        if (state != State.REQ_SENT) {
            return;
        }
        if (peer != null && peer.remoteQp != null) {
            if (peer.state == State.REQ_RECEIVED) {
                peer.send(end -> end.onBusy(State.REQ_SENT));
            }
            return;
        }
        Host host = id.host.manager.host(port);
        PathRecord back = path.reversed(IbTimes.ackTimeout(local.port().device(), path.packetLifetime()) - 1);
        Host.RemoteQp qp = new Host.RemoteQp(local.port().device(), request.qpNumber());

        Optional<Arrival> arrival = Arrival.of(id, port, Optional.of(back));
        Optional<CmId> listener = arrival.flatMap(found -> found.listener(listeners, id.qpType()));
        boolean stale = endStale(host, qp);
        if (stale || listener.isEmpty()) {
            RejectReason reason = stale
                    ? RejectReason.STALE_CONNECTION
                    : listeners.isEmpty() ? RejectReason.INVALID_SERVICE_ID : RejectReason.CONSUMER;
            Attachment from = Attachment.first(port, local.transport()).with(local.gidType(), local.pkey());
            host.manager.sendMad(from, back, reached -> onReject(reason, PrivateData.NONE.fill(REJ_PRIVATE_BYTES)));
            return;
        }
        // With a full backlog the REQ is dropped, and a later copy of it may find room.
        listener.get()
                .spawn(
                        arrival.orElseThrow(),
                        CmEvent.of(CmEvent.Type.CONNECT_REQUEST, 0, request),
                        child -> new IbConnection(child, back, State.REQ_RECEIVED))
                .ifPresent(passive -> {
                    peer = passive;
                    passive.retryCount = request.retryCount();
                    passive.learn(this, qp, request);
                });
    }

    /** A QP that connects again while its old connection stands was reset in between; the old one is ended. */
    private static boolean endStale(Host host, Host.RemoteQp qp) {
        IbConnection old = host.connections.get(qp);
        if (old != null && old.state == State.ESTABLISHED) {
            old.disconnect();
        }
        return old != null;
    }

    private void learn(IbConnection other, Host.RemoteQp qp, ConnectionParameters parameters) {
        peer = other;
        remoteQp = qp;
        received = parameters;
        responderResources = parameters.responderResources();
        initiatorDepth = parameters.initiatorDepth();
        id.host.connections.put(qp, this);
    }

    @Override
    public void accept(Optional<ConnectionParameters> parameters) {
        require(parameters.isPresent() ? State.REQ_RECEIVED : State.REP_RECEIVED);
        if (parameters.isEmpty()) {
            state = State.ESTABLISHED;
            send(IbConnection::onReady);
            return;
        }
        ConnectionParameters reply = parameters.get().asReceived(REP_PRIVATE_BYTES, false);
        responderResources = parameters.get().responderResources();
        initiatorDepth = parameters.get().initiatorDepth();
        state = State.REP_SENT;
        IbConnection active = Objects.requireNonNull(peer);
        repeat(port -> active.onReply(this, reply), this::unanswered);
    }

    private void onReply(IbConnection passive, ConnectionParameters reply) {
        if (state == State.REQ_SENT) {
            retries.cancel();
            Adapter responder = passive.local.port().device();
            Host.RemoteQp qp = new Host.RemoteQp(responder, reply.qpNumber());
            if (endStale(id.host, qp)) {
                sendReject(RejectReason.STALE_CONNECTION, PrivateData.NONE);
                retries.await(responseMillis);
                return;
            }
            learn(passive, qp, reply);
            ackTimeout = IbTimes.ackTimeout(responder, path.packetLifetime());
            state = State.REP_RECEIVED;
            id.report(CmEvent.of(CmEvent.Type.CONNECT_RESPONSE, 0, reply));
        } else if (state == State.ESTABLISHED) {
            send(IbConnection::onReady);
        } else if (state == State.REP_RECEIVED) {
            send(end -> end.onBusy(State.REP_SENT));
        }
    }

    /** An MRA: the peer has the message, and its program has yet to answer. */
    private void onBusy(State awaited) {
        if (state == awaited && !peerIsBusy) {
            peerIsBusy = true;
            retries.await(IbTimes.SERVICE_MILLIS + IbTimes.millis(ackTimeout));
        }
    }

    private void onReady() {
        if (state == State.REP_SENT) {
            retries.cancel();
            state = State.ESTABLISHED;
            id.report(CmEvent.of(CmEvent.Type.ESTABLISHED));
        }
    }

    @Override
    public void notifyEstablished() {
        if (state == State.ESTABLISHED) {
            throw Errno.EISCONN.because("the connection is established");
        }
        require(State.REP_SENT);
        onReady();
    }

    @Override
    public void reject(RejectReason reason, PrivateData data) {
        require(State.REQ_SENT, State.REQ_RECEIVED, State.REP_SENT, State.REP_RECEIVED);
        sendReject(reason, data);
        end(state == State.REP_SENT);
    }

    private void sendReject(RejectReason reason, PrivateData data) {
        PrivateData field = data.fill(REJ_PRIVATE_BYTES);
        send(end -> end.onReject(reason, field));
    }

    private void onReject(RejectReason reason, PrivateData data) {
        switch (state) {
            case REQ_SENT, REQ_RECEIVED, REP_SENT -> end(reason == RejectReason.STALE_CONNECTION);
            case REP_RECEIVED, ESTABLISHED, DREQ_SENT -> end(true);
            case IDLE, DREQ_RECEIVED, TIMEWAIT -> {
                return;
            }
        }
        id.report(CmEvent.of(CmEvent.Type.REJECTED, reason.code(), ConnectionParameters.of(data)));
    }

    @Override
    public void disconnect() {
        if (state == State.ESTABLISHED) {
            state = State.DREQ_SENT;
            IbConnection other = Objects.requireNonNull(peer);
            repeat(port -> other.onDisconnectRequest(), () -> {
                end(true);
                reportDisconnected(CmEvent.of(CmEvent.Type.DISCONNECTED, Errno.ETIMEDOUT));
            });
        } else if (state == State.DREQ_RECEIVED) {
            end(true);
            send(IbConnection::onDisconnectReply);
        }
    }

    private void onDisconnectRequest() {
        if (id.isDestroyed() || state == State.TIMEWAIT) {
            send(IbConnection::onDisconnectReply);
        } else if (state == State.REP_SENT || state == State.ESTABLISHED || state == State.DREQ_SENT) {
            retries.cancel();
            state = State.DREQ_RECEIVED;
            reportDisconnected(CmEvent.of(CmEvent.Type.DISCONNECTED));
        }
    }

    private void onDisconnectReply() {
        if (state == State.DREQ_SENT || state == State.DREQ_RECEIVED) {
            end(true);
            reportDisconnected(CmEvent.of(CmEvent.Type.DISCONNECTED));
        }
    }

    private void reportDisconnected(CmEvent event) {
        if (!disconnected) {
            disconnected = true;
            id.report(event);
        }
    }

    private void unanswered() {
        end(false);
        id.report(CmEvent.of(CmEvent.Type.UNREACHABLE, Errno.ETIMEDOUT));
    }

    @Override
    public void abandon() {
        switch (state) {
            case REQ_SENT -> sendReject(RejectReason.TIMEOUT, PrivateData.NONE);
            case REQ_RECEIVED, REP_SENT, REP_RECEIVED -> sendReject(RejectReason.CONSUMER, PrivateData.NONE);
            case ESTABLISHED, DREQ_RECEIVED -> disconnect();
            case IDLE, DREQ_SENT, TIMEWAIT -> {}
        }
        end(false);
    }

    /** {@code timewait} holds the QP back until its packets have left the fabric. */
    private void end(boolean timewait) {
        retries.cancel();
        if (remoteQp != null) {
            id.host.connections.remove(remoteQp);
            remoteQp = null;
        }
        state = timewait ? State.TIMEWAIT : State.IDLE;
        if (timewait) {
            retries.after(IbTimes.millis(ackTimeout), () -> {
                state = State.IDLE;
                if (disconnected) {
                    id.report(CmEvent.of(CmEvent.Type.TIMEWAIT_EXIT));
                }
            });
        }
    }

    @Override
    public QpAttributes qpAttributes(QpState target) {
        if (state != State.REQ_SENT || target != QpState.INIT) {
            require(State.REQ_RECEIVED, State.REP_SENT, State.REP_RECEIVED, State.ESTABLISHED);
        }
        boolean reliable = id.qpType().equals(Optional.of(QpType.RC));
        QpAttributes attributes = QpAttributes.to(target);
        return switch (target) {
            case INIT ->
                QpAttributes.init(
                                local.port().number(),
                                responderResources == 0
                                        ? Set.of(Access.REMOTE_WRITE)
                                        : Set.of(Access.REMOTE_WRITE, Access.REMOTE_READ, Access.REMOTE_ATOMIC))
                        .with(QpAttribute.PKEY_INDEX, local.pkeyIndex());
            case RTR -> {
                QpAttributes any = attributes
                        .withAddress(local.addressOf(path))
                        .with(QpAttribute.PATH_MTU, path.mtu())
                        .with(QpAttribute.DEST_QP, received.qpNumber())
                        .with(QpAttribute.RQ_PSN, firstPsn);
                yield reliable
                        ? any.with(QpAttribute.MAX_DEST_RD_ATOMIC, responderResources)
                                .with(QpAttribute.MIN_RNR_TIMER, 0)
                        : any;
            }
            case RTS -> {
                QpAttributes any = attributes.with(QpAttribute.SQ_PSN, Objects.requireNonNull(peer).firstPsn);
                yield reliable
                        ? any.with(QpAttribute.RETRY_COUNT, retryCount)
                                .with(QpAttribute.RNR_RETRY, received.rnrRetryCount())
                                .with(QpAttribute.MAX_RD_ATOMIC, initiatorDepth)
                                .with(QpAttribute.TIMEOUT, ackTimeout)
                        : any;
            }
            default -> throw Errno.EINVAL.because("a connection does not take a QP to " + target);
        };
    }

    /** Sends a message once. A REJ that chases a REQ finds the end that the REQ made, if it made one. */
    private void send(Consumer<IbConnection> message) {
        id.host.manager.sendMad(local, path, port -> Optional.ofNullable(peer).ifPresent(message));
    }

    private void repeat(Consumer<AdapterPort> arrival, Runnable exhausted) {
        peerIsBusy = false;
        retries.start(responseMillis, IbTimes.RETRIES, () -> id.host.manager.sendMad(local, path, arrival), exhausted);
    }

    private void require(State... allowed) {
        if (!Arrays.asList(allowed).contains(state)) {
            throw Errno.EINVAL.because("the connection is in state " + state);
        }
    }
}
