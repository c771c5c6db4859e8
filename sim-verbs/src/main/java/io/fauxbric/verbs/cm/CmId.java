package io.fauxbric.verbs.cm;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** An identifier, which is to RDMA what a socket is to TCP: {@code struct rdma_cm_id}. Calls fail as the kernel's do. */
public final class CmId {
    /** {@code RDMA_UDP_QKEY}. */
    private static final int UDP_QKEY = 0x0123_4567;

    /** The Q_Key of the IPoIB broadcast group. */
    private static final int IPOIB_QKEY = 0x0b1b;

    /** ARP asks again after this long. */
    private static final long PROBE_MILLIS = 1000;

    /**
     * Programs such as perftest count on a server's {@code listen} beating its client's resolution and QP creation, which
     * take milliseconds on hardware. Here they are quicker, and the server may be waiting for a CPU.
     */
    private static final long LISTEN_GRACE_MILLIS = 10;

    private enum State {
        IDLE,
        BOUND,
        ADDRESS_QUERY,
        ADDRESS_RESOLVED,
        ROUTE_QUERY,
        ROUTE_RESOLVED,
        LISTENING,
        CONNECTING,
        DESTROYED
    }

    final Host host;
    final List<Membership> memberships = new ArrayList<>(0);
    private final PortSpace space;
    private final Optional<QpType> qpType;
    private final Options options = new Options();
    private final Neighbours neighbours;
    private final Retries query;
    private CmHandler handler;
    private State state = State.IDLE;
    private CmAddress source = new CmAddress.None();
    private CmAddress destination = new CmAddress.None();
    private Gid neighbour = Gid.ZERO;
    private @Nullable Attachment attachment;
    private @Nullable PathRecord path;
    private @Nullable Exchange exchange;
    private int qkey;

    CmId(Host host, PortSpace space, Optional<QpType> qpType, CmHandler handler) {
        this.host = host;
        this.space = space;
        this.qpType = qpType;
        this.handler = handler;
        this.neighbours = new Neighbours(host.node);
        this.query = host.retries();
        host.ids.add(this);
    }

    public CmAddress source() {
        return source;
    }

    public CmAddress destination() {
        return destination;
    }

    public Optional<Attachment> attachment() {
        return Optional.ofNullable(attachment);
    }

    public Optional<PathRecord> path() {
        return Optional.ofNullable(path);
    }

    /** The GID of this end; on RoCE, its address. */
    public Gid sourceGid() {
        return attachment == null
                ? Gid.ZERO
                : attachment.transport() == Transport.ROCE ? source.gid() : attachment.gid();
    }

    public Gid destinationGid() {
        return attachment != null && attachment.transport() == Transport.ROCE ? destination.gid() : neighbour;
    }

    /** The service ID that stands for an address's port. */
    public long serviceId(CmAddress address) {
        return address instanceof CmAddress.Ib ib ? ib.serviceId() : space.serviceId(address.port());
    }

    public boolean isDatagram() {
        return qpType.equals(Optional.of(QpType.UD));
    }

    /** Whether it has been destroyed, by its owner or by the removal of its device. */
    public boolean isDestroyed() {
        return state == State.DESTROYED;
    }

    /** Lets it bind ports below 1024. */
    public void allowPrivilegedPorts() {
        options.privileged = true;
    }

    public void setTypeOfService(int value) {
        options.typeOfService = value;
    }

    public void setReuseAddress(boolean reuse) {
        require(state == State.IDLE || (reuse && state != State.LISTENING), "change REUSEADDR");
        options.reuseAddress = reuse;
    }

    public void setFamilyOnly(boolean only) {
        require(state == State.IDLE || state == State.BOUND, "change AFONLY");
        options.familyOnly = Optional.of(only);
    }

    /** The QP's wait for an acknowledgement, as in {@link QpAttribute#TIMEOUT}. */
    public void setAckTimeout(int exponent) {
        require(qpType.equals(Optional.of(QpType.RC)), "have an ACK timeout unless it is reliable");
        options.ackTimeout = OptionalInt.of(exponent);
    }

    public void bind(CmAddress address) {
        if (address.family() == CmAddress.Family.NONE) {
            throw Errno.EAFNOSUPPORT.because("the address has no family");
        }
        require(state == State.IDLE, "bind");
        Attachment found = address.isAny() ? null : neighbours.attach(address);
        source = host.ports.claim(this, address);
        destination = address.wildcard();
        attachment = found;
        state = State.BOUND;
    }

    public void listen() {
        if (state != State.BOUND) {
            bind(CmAddress.Ip.ANY_IPV4);
        }
        if (options.reuseAddress) {
            host.ports.checkShareable(this, source, false);
            options.reuseAddress = false;
        }
        state = State.LISTENING;
    }

    /** Finds the port that leads to an address, and ends in {@code ADDR_RESOLVED} or {@code ADDR_ERROR}. */
    public void resolveAddress(CmAddress from, CmAddress target, long timeoutMillis) {
        if (state != State.BOUND) {
            bind(from.family() == CmAddress.Family.NONE ? target.wildcard() : from);
        }
        require(source.family() == target.family(), "reach an address of another family");
        destination = target;
        if (target instanceof CmAddress.Ip ip && !ip.isAny()) {
            discover(ip, timeoutMillis);
            return;
        }
        if (attachment == null) {
            Attachment found = target instanceof CmAddress.Ib ib && !ib.isAny()
                    ? neighbours.towards(ib)
                    : neighbours.loopback(target.family());
            source = source instanceof CmAddress.Ib ib
                    ? ib.withGid(target.isAny() ? new Gid(0, 1) : found.gid())
                    : ((CmAddress.Ip) source).loopback();
            attachment = found;
        }
        neighbour = target.isAny() ? attachment.gid() : target.gid();
        state = State.ADDRESS_QUERY;
        host.manager.later(() -> advance(State.ADDRESS_RESOLVED, CmEvent.of(CmEvent.Type.ADDR_RESOLVED)));
    }

    private void discover(CmAddress.Ip target, long timeoutMillis) {
        CmAddress.Ip own = (CmAddress.Ip) source;
        Neighbours.Exit exit = neighbours.route(attachment().flatMap(Attachment::netdev), own, target);
        state = State.ADDRESS_QUERY;
        int probes = (int) Math.max(1, Math.ceilDiv(timeoutMillis, PROBE_MILLIS));
        query.start(
                timeoutMillis / probes,
                probes - 1,
                () -> neighbours.discover(exit.netdev(), target).ifPresent(found -> {
                    query.cancel();
                    host.manager.later(() -> discovered(own, exit, found));
                }),
                () -> advance(State.BOUND, CmEvent.of(CmEvent.Type.ADDR_ERROR, Errno.ETIMEDOUT)));
    }

    private void discovered(CmAddress.Ip own, Neighbours.Exit exit, Gid found) {
        Optional<Attachment> port = attachment()
                .or(() -> Attachment.through(exit.netdev(), exit.source()))
                .filter(each -> each.port().device().isPresent());
        if (port.isEmpty() || isDestroyed()) {
            advance(State.BOUND, CmEvent.of(CmEvent.Type.ADDR_ERROR, Errno.ENODEV));
            return;
        }
        attachment = port.get();
        source = own.withGid(exit.source());
        neighbour = found;
        advance(State.ADDRESS_RESOLVED, CmEvent.of(CmEvent.Type.ADDR_RESOLVED));
    }

    /** Finds the path to the resolved address, and ends in {@code ROUTE_RESOLVED} or {@code ROUTE_ERROR}. */
    public void resolveRoute(long timeoutMillis) {
        Attachment local = attached();
        require(timeoutMillis != 0 && state == State.ADDRESS_RESOLVED, "resolve a route");
        boolean asksSubnet = local.transport() == Transport.INFINIBAND;
        if (asksSubnet
                && (local.port().state() != PortState.ACTIVE
                        || !host.manager.cluster().fabric().manager().answersQueries())) {
            state = State.ROUTE_QUERY;
            query.after(
                    timeoutMillis,
                    () -> advance(State.ADDRESS_RESOLVED, CmEvent.of(CmEvent.Type.ROUTE_ERROR, Errno.ETIMEDOUT)));
            return;
        }
        path = switch (local.transport()) {
            case INFINIBAND ->
                Paths.query(host.manager.cluster().fabric(), local, neighbour, serviceId(destination))
                        .orElse(null);
            case ROCE -> Paths.roce(local, source, destination, options);
            case IWARP -> null;
        };
        state = State.ROUTE_QUERY;
        host.manager.later(() -> {
            if (asksSubnet && path == null) {
                advance(State.ADDRESS_RESOLVED, CmEvent.of(CmEvent.Type.ROUTE_ERROR, Errno.EINVAL));
            } else {
                advance(State.ROUTE_RESOLVED, CmEvent.of(CmEvent.Type.ROUTE_RESOLVED));
            }
        });
    }

    /** Takes a path that the program found itself, in place of {@link #resolveRoute}. */
    public void setPath(PathRecord given) {
        Attachment local = attached();
        require(state == State.ADDRESS_RESOLVED, "take a path");
        if (local.transport() == Transport.ROCE && local.netdev().isEmpty()) {
            throw Errno.ENODEV.because("a RoCE path needs an address of the port's interface");
        }
        path = given;
        advance(State.ROUTE_RESOLVED, CmEvent.of(CmEvent.Type.ROUTE_RESOLVED));
    }

    public void connect(ConnectionParameters parameters) {
        Attachment local = attached();
        require(state == State.ROUTE_RESOLVED, "connect");
        if (local.transport() == Transport.IWARP) {
            exchange = IwarpConnection.connect(this, parameters);
        } else {
            PathRecord way = Objects.requireNonNull(path);
            require(qpType.isPresent(), "connect a QP of its type");
            require(
                    Attachment.pkeyIndex(local.port(), way.pkey()).isPresent() || local.transport() == Transport.ROCE,
                    "connect in a partition that its port is not in");
            require(local.gidIndex() >= 0, "connect from an address that is gone");
            attachment = local.with(local.gidType(), way.pkey());
            exchange = isDatagram()
                    ? ServiceLookup.request(this, way, parameters)
                    : IbConnection.connect(this, way, parameters);
        }
        state = State.CONNECTING;
    }

    /** Accepts a request or, with no parameters, the peer's response. A failure rejects it. */
    public void accept(Optional<ConnectionParameters> parameters) {
        Exchange current = exchange();
        try {
            current.accept(parameters);
        } catch (ErrnoException failure) {
            try {
                current.reject(RejectReason.CONSUMER, PrivateData.NONE);
            } catch (ErrnoException nothingToReject) {
                failure.addSuppressed(nothingToReject);
            }
            throw failure;
        }
    }

    public void reject(RejectReason reason, PrivateData data) {
        exchange().reject(reason, data);
    }

    public void disconnect() {
        // A listener on an InfiniBand or RoCE device has nothing to end, and Linux does not mind.
        if (!isListening() || attached().transport() == Transport.IWARP) {
            exchange().disconnect();
        }
    }

    /** Tells it that data arrived before the connection's last message. */
    public void notifyEstablished() {
        exchange().notifyEstablished();
    }

    /** The attributes that take this identifier's QP to a state. */
    public QpAttributes qpAttributes(QpState target) {
        Attachment local = attached();
        if (exchange != null && !(exchange instanceof ServiceLookup)) {
            QpAttributes attributes = exchange.qpAttributes(target);
            return attributes.has(QpAttribute.TIMEOUT) && options.ackTimeout.isPresent()
                    ? attributes.with(QpAttribute.TIMEOUT, options.ackTimeout.getAsInt())
                    : attributes;
        }
        QpAttributes onPort =
                QpAttributes.to(target).with(QpAttribute.PORT, local.port().number());
        if (local.transport() == Transport.IWARP) {
            return onPort.with(QpAttribute.ACCESS_FLAGS, 0);
        }
        return onPort.with(QpAttribute.PKEY_INDEX, local.pkeyIndex())
                .with(isDatagram() ? QpAttribute.QKEY : QpAttribute.ACCESS_FLAGS, isDatagram() ? useDefaultQkey() : 0);
    }

    /** Joins a multicast group; {@code events} gets {@code MULTICAST_JOIN}, and any {@code MULTICAST_ERROR}. */
    public Membership join(CmAddress group, boolean sendOnly, Consumer<CmEvent> events) {
        attached();
        require((state == State.BOUND || state == State.ADDRESS_RESOLVED) && isDatagram(), "join a group");
        return new Membership(this, group, sendOnly, events);
    }

    /** Frees its port and its groups, and tells its peer. */
    public void destroy() {
        if (isDestroyed()) {
            return;
        }
        state = State.DESTROYED;
        query.cancel();
        host.ids.remove(this);
        host.ports.release(this);
        List.copyOf(memberships).forEach(Membership::leave);
        if (exchange != null) {
            exchange.abandon();
        }
    }

    /** Finds who listens for this identifier's destination behind a port. If nobody does, it looks once more, soon. */
    void findListeners(AdapterPort port, Consumer<List<CmId>> answer) {
        Supplier<List<CmId>> listeners = () -> host.manager.host(port).listeners(serviceId(destination), port.device());
        List<CmId> found = listeners.get();
        if (found.isEmpty() && !isDestroyed()) {
            query.after(LISTEN_GRACE_MILLIS, () -> {
                if (port.device().isPresent()) {
                    answer.accept(listeners.get());
                }
            });
        } else {
            answer.accept(found);
        }
    }

    /** Whether this listener takes a request for an address, which came in at a port. */
    boolean takes(CmAddress target, Attachment arrival) {
        if ((source instanceof CmAddress.Ib) != (target instanceof CmAddress.Ib)) {
            return false;
        }
        if (source.isAny()) {
            return source.family() == target.family() || !options.familyOnly(source);
        }
        return attached().port() == arrival.port()
                && source.family() == target.family()
                && source.gid().equals(target.gid());
    }

    /** Makes this listener's identifier for a request, and offers it to the program. Nothing if the backlog is full. */
    <T extends Exchange> Optional<T> spawn(Arrival arrival, CmEvent request, Function<CmId, T> start) {
        CmId child = new CmId(host, space, qpType, handler);
        child.source = arrival.source();
        child.destination = arrival.destination();
        child.attachment = arrival.attachment();
        child.neighbour = arrival.neighbour();
        child.path = arrival.path().orElse(null);
        child.state = State.CONNECTING;
        Optional<CmHandler> admitted = handler.admit(child, request);
        if (admitted.isEmpty()) {
            child.destroy();
            return Optional.empty();
        }
        child.handler = admitted.get();
        T started = start.apply(child);
        child.exchange = started;
        return Optional.of(started);
    }

    void report(CmEvent event) {
        if (!isDestroyed()) {
            handler.handle(event);
        }
    }

    Attachment attached() {
        if (attachment == null) {
            throw Errno.EINVAL.because("the identifier is bound to no device");
        }
        return attachment;
    }

    boolean isListening() {
        return state == State.LISTENING;
    }

    PortSpace space() {
        return space;
    }

    Optional<QpType> qpType() {
        return qpType;
    }

    Options options() {
        return options;
    }

    int qkey() {
        return qkey == 0 ? useDefaultQkey() : qkey;
    }

    int useDefaultQkey() {
        qkey = space == PortSpace.IPOIB ? IPOIB_QKEY : UDP_QKEY;
        return qkey;
    }

    /** Takes a Q_Key, unless it has another. */
    boolean adoptQkey(int offered) {
        if (qkey == 0) {
            qkey = offered;
        }
        return offered != 0 && qkey == offered;
    }

    private Exchange exchange() {
        if (exchange == null) {
            throw Errno.EINVAL.because("the identifier has no connection");
        }
        return exchange;
    }

    private void advance(State next, CmEvent event) {
        if (!isDestroyed()) {
            state = next;
            report(event);
        }
    }

    private void require(boolean allowed, String action) {
        if (!allowed) {
            throw Errno.EINVAL.because("an identifier in state " + state + " cannot " + action);
        }
    }
}
