package io.fauxbric.verbs.cm;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.device.SimQp;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One end of an iWARP connection: TCP and the MPA exchange, with Chelsio's statuses. Here the kernel moves the QP. */
final class IwarpConnection implements Exchange {
    /** Ethernet, IPv4 and TCP headers. */
    private static final int SEGMENT_BYTES = 54;

    /** An MPA request or reply with its read depths. */
    private static final int MPA_BYTES = SEGMENT_BYTES + 24;

    /** A lost segment is sent again each second, for the minute that {@code iw_cxgb4} waits. */
    private static final long RETRANSMIT_MILLIS = 1000;

    private static final int RETRANSMISSIONS = 59;

    private enum State {
        CLOSED,
        REQUEST_SENT,
        REQUEST_RECEIVED,
        REPLY_SENT,
        ESTABLISHED,
        CLOSING
    }

    private final CmId id;
    private final AdapterPort port;
    private final Retries retries;
    private State state;
    private @Nullable IwarpConnection peer;
    private @Nullable SimQp qp;
    private ConnectionParameters own = ConnectionParameters.NONE;

    private IwarpConnection(CmId id, State state) {
        this.id = id;
        this.port = id.attached().port();
        this.state = state;
        this.retries = id.host.retries();
    }

    static IwarpConnection connect(CmId id, ConnectionParameters parameters) {
        IwarpConnection active = new IwarpConnection(id, State.REQUEST_SENT);
        active.take(parameters);
        if (id.destination().isAny()) {
            throw Errno.EHOSTUNREACH.because("the adapter has no route to a loopback address");
        }
        active.repeat(
                mpaBytes(parameters.privateData()),
                port -> id.findListeners(port, listeners -> active.requestArrived(port, listeners)),
                () -> active.abort(Errno.ETIMEDOUT));
        return active;
    }

    private void take(ConnectionParameters parameters) {
        int deepest = port.device().model().get(Attributes.MAX_QP_RD_ATOM);
        if (Math.max(parameters.initiatorDepth(), parameters.responderResources()) > deepest) {
            throw Errno.EINVAL.because("the adapter's read depth is " + deepest);
        }
        qp = id.host
                .manager
                .verbs()
                .device(port.device())
                .findQp(parameters.qpNumber())
                .orElseThrow(() -> Errno.EINVAL.because("there is no QP " + parameters.qpNumber()));
        own = parameters;
    }

    private void requestArrived(AdapterPort reached, List<CmId> listeners) {
        if (peer != null || state != State.REQUEST_SENT) {
            return;
        }

        Optional<Arrival> arrival = Arrival.of(id, reached, Optional.empty());
        Optional<CmId> listener = arrival.flatMap(found -> found.listener(listeners, id.qpType()));
        peer = listener.flatMap(found -> found.spawn(
                        arrival.orElseThrow(),
                        CmEvent.of(CmEvent.Type.CONNECT_REQUEST, 0, asReceived()),
                        child -> new IwarpConnection(child, State.REQUEST_RECEIVED)))
                .orElse(null);
        if (peer != null) {
            peer.peer = this;
        } else {
            Errno refusal = listener.isPresent() ? Errno.ECONNREFUSED : Errno.ECONNRESET;
            id.host.manager.send(
                    () -> id.host.manager.cluster().fabric().route(reached, port),
                    SEGMENT_BYTES,
                    back -> onReset(refusal, PrivateData.NONE));
        }
    }

    /** This end's parameters as its peer sees them. */
    private ConnectionParameters asReceived() {
        return ConnectionParameters.depths(own.initiatorDepth(), own.responderResources(), own.privateData());
    }

    @Override
    public void accept(Optional<ConnectionParameters> parameters) {
        requireRequest();
        take(parameters.orElseThrow(() -> Errno.EINVAL.because("iWARP accepts only requests")));
        IwarpConnection active = Objects.requireNonNull(peer);
        // The accepting side gives way: it issues no more reads than its peer takes, and takes all that it issues.
        own = own.withDepths(
                Math.max(own.responderResources(), active.own.initiatorDepth()),
                Math.min(own.initiatorDepth(), active.own.responderResources()));
        startQp(active);
        state = State.REPLY_SENT;
        repeat(mpaBytes(own.privateData()), reached -> active.onReply(this), () -> abort(Errno.ETIMEDOUT));
    }

    private void onReply(IwarpConnection passive) {
        if (state == State.REQUEST_SENT) {
            retries.cancel();
            try {
                startQp(passive);
            } catch (ErrnoException failure) {
                abort(failure.errno());
                return;
            }
            state = State.ESTABLISHED;
            id.report(CmEvent.of(CmEvent.Type.ESTABLISHED, 0, passive.asReceived()));
        }
        send(state == State.CLOSED ? end -> end.onReset(Errno.ECONNRESET, PrivateData.NONE) : IwarpConnection::onReady);
    }

    private void onReady() {
        if (state == State.REPLY_SENT) {
            retries.cancel();
            state = State.ESTABLISHED;
            id.report(CmEvent.of(
                    CmEvent.Type.ESTABLISHED,
                    0,
                    ConnectionParameters.depths(own.responderResources(), own.initiatorDepth(), PrivateData.NONE)));
        }
    }

    private void startQp(IwarpConnection other) {
        SimQp started = Objects.requireNonNull(qp);
        started.establish(port, other.port, other.own.qpNumber(), own.initiatorDepth(), own.responderResources());
        started.onFailure(this::disconnect);
    }

    @Override
    public void reject(RejectReason reason, PrivateData data) {
        requireRequest();
        state = State.CLOSED;
        send(end -> end.onReset(Errno.ECONNREFUSED, data));
    }

    @Override
    public void disconnect() {
        if (isOpen()) {
            state = State.CLOSING;
            IwarpConnection other = Objects.requireNonNull(peer);
            repeat(SEGMENT_BYTES, reached -> other.onClose(), () -> abort(Errno.ECONNRESET));
            Objects.requireNonNull(qp).fail();
        }
    }

    private void onClose() {
        send(IwarpConnection::closed);
        closed();
    }

    private void closed() {
        if (isOpen() || state == State.CLOSING) {
            end();
            id.report(CmEvent.of(CmEvent.Type.DISCONNECTED));
        }
    }

    private void abort(Errno cause) {
        send(end -> end.onReset(Errno.ECONNRESET, PrivateData.NONE));
        onReset(cause, PrivateData.NONE);
    }

    private void onReset(Errno cause, PrivateData data) {
        State was = state;
        end();
        if (was == State.REQUEST_SENT) {
            CmEvent.Type type = switch (cause) {
                case ECONNRESET, ECONNREFUSED -> CmEvent.Type.REJECTED;
                case ETIMEDOUT -> CmEvent.Type.UNREACHABLE;
                default -> CmEvent.Type.CONNECT_ERROR;
            };
            id.report(CmEvent.of(type, -cause.number(), ConnectionParameters.of(data)));
        } else if (was != State.CLOSED) {
            id.report(CmEvent.of(CmEvent.Type.DISCONNECTED, cause));
        }
    }

    @Override
    public void abandon() {
        if (state == State.REQUEST_RECEIVED) {
            reject(RejectReason.CONSUMER, PrivateData.NONE);
        } else if (state != State.CLOSED) {
            abort(Errno.ECONNRESET);
        }
    }

    private void end() {
        boolean wasOpen = isOpen();
        retries.cancel();
        state = State.CLOSED;
        if (wasOpen) {
            Objects.requireNonNull(qp).fail();
        }
    }

    private boolean isOpen() {
        return state == State.REPLY_SENT || state == State.ESTABLISHED;
    }

    @Override
    public void notifyEstablished() {}

    @Override
    public QpAttributes qpAttributes(QpState target) {
        if (state == State.CLOSING
                || !EnumSet.of(QpState.INIT, QpState.RTR, QpState.RTS).contains(target)) {
            throw Errno.EINVAL.because("a connection in state " + state + " does not take a QP to " + target);
        }
        QpAttributes attributes = target == QpState.RTS
                ? QpAttributes.NONE
                : QpAttributes.to(target)
                        .with(QpAttribute.ACCESS_FLAGS, Access.flags(Set.of(Access.REMOTE_WRITE, Access.REMOTE_READ)));
        return attributes.with(QpAttribute.PORT, port.number());
    }

    private void requireRequest() {
        if (state != State.REQUEST_RECEIVED) {
            throw Errno.EINVAL.because("no request waits for an answer");
        }
    }

    private static int mpaBytes(PrivateData data) {
        return MPA_BYTES + data.bytes().length;
    }

    private void send(Consumer<IwarpConnection> segment) {
        transmit(SEGMENT_BYTES, reached -> Optional.ofNullable(peer).ifPresent(segment));
    }

    private void repeat(int bytes, Consumer<AdapterPort> arrival, Runnable exhausted) {
        retries.start(RETRANSMIT_MILLIS, RETRANSMISSIONS, () -> transmit(bytes, arrival), exhausted);
    }

    private void transmit(int bytes, Consumer<AdapterPort> arrival) {
        ConnectionManager manager = id.host.manager;
        manager.send(
                () -> manager.cluster()
                        .fabric()
                        .route(port, id.destination().gid().address()),
                bytes,
                arrival);
    }
}
