package io.fauxbric.verbs.device;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.LinkLayer;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpCapacity;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A modelled queue pair: its state and attributes. Its {@link Requester} and {@link Responder} do the work. */
public final class SimQp extends Resource implements QueuePair {
    private static final int MIGRATED = 0;
    private static final int ARMED = 2;

    final SimPd pd;
    final QpType type;
    final Requester requester;
    final Responder responder;
    final @Nullable Chaos chaos;

    private final QpConfig config;
    private final QpCapacity capacity;
    private final int number;
    private final Map<Gid, Integer> groups = new LinkedHashMap<>();
    private QpState state = QpState.RESET;
    private QpAttributes attributes = QpAttributes.NONE;
    private @Nullable Path path;
    private @Nullable Path alternatePath;
    private @Nullable Runnable onFailure;

    SimQp(SimPd pd, QpConfig config, QpCapacity capacity) {
        super(
                pd.context,
                Attributes.MAX_QP,
                QpSizes.pages((long) capacity.sendRequests() + capacity.receiveRequests()),
                parents(pd, config));
        this.pd = pd;
        this.type = config.type();
        this.config = config;
        this.capacity = capacity;
        // It may find no memory, so it comes before the adapter knows of the queue pair.
        this.responder = new Responder(this, new Receiver(this, (SimCq) config.receiveCq(), (SimSrq)
                config.srq().orElse(null)));
        this.number = hca.addQp(this);
        this.chaos = hca.verbs().chaos(hca.adapter(), number);
        this.requester = new Requester(this, new SendQueue(this, (SimCq) config.sendCq(), config.signalAll()));
    }

    private static List<Resource> parents(SimPd pd, QpConfig config) {
        List<Resource> parents = new ArrayList<>(List.of(pd, (SimCq) config.sendCq(), (SimCq) config.receiveCq()));
        config.srq().ifPresent(srq -> parents.add((SimSrq) srq));
        return parents;
    }

    @Override
    public int number() {
        return number;
    }

    @Override
    public QpCapacity capacity() {
        return capacity;
    }

    public QpConfig config() {
        return config;
    }

    /** Its own receive queue's memory; none if it uses a shared queue. */
    public Optional<ReceiveStore> receiveStore() {
        return responder.receiver.ownStore();
    }

    QpState state() {
        return state;
    }

    int get(QpAttribute attribute) {
        return attributes.get(attribute);
    }

    AdapterPort port() {
        return hca.port(get(QpAttribute.PORT));
    }

    int pkey() {
        return port().pkey(get(QpAttribute.PKEY_INDEX));
    }

    /** The way to its peer. Only for a connected queue pair that has reached RTR. */
    Path path() {
        return Objects.requireNonNull(path);
    }

    int pathMtu() {
        return QpAttribute.mtuBytes(get(QpAttribute.PATH_MTU));
    }

    @Override
    public QpAttributes query() {
        return call(
                Verb.QUERY_QP,
                null,
                () -> attributes
                        .with(QpAttribute.STATE, state.code())
                        .with(QpAttribute.CURRENT_STATE, state.code())
                        .with(QpAttribute.SQ_PSN, requester.psn)
                        .with(QpAttribute.RQ_PSN, responder.expectedPsn));
    }

    /** Whether it is in SQD with a message still under way. */
    public boolean isDraining() {
        return state == QpState.SQD && requester.isUnderWay();
    }

    @Override
    public void modify(QpAttributes asked) {
        run(Verb.MODIFY_QP, asked, () -> {
            hca.lock.awaitCopies();
            checkOpen();
            QpState next = asked.has(QpAttribute.STATE) ? asked.state() : state;
            if (hca.iwarp) {
                modifyIwarp(next, asked);
                return;
            }
            QpRules.checkTransition(type, state, next, asked.mask());
            if (isDraining() && asked.has(QpAttribute.STATE) && (next == QpState.RTS || next == QpState.SQD)) {
                throw Errno.EINVAL.because("the send queue has not drained yet");
            }
            QpAttributes changes = QpRules.checkValues(hca, attributes, asked);
            Path primary = changes.hasAddress() ? Path.resolve(hca, changes.address()) : path;
            alternatePath = changes.hasAlternate() ? Path.resolve(hca, changes.alternate()) : alternatePath;
            path = primary;
            attributes = attributes.with(changes);
            if (changes.has(QpAttribute.SQ_PSN)) {
                requester.psn = changes.get(QpAttribute.SQ_PSN);
            }
            if (changes.has(QpAttribute.RQ_PSN)) {
                responder.expectedPsn = changes.get(QpAttribute.RQ_PSN);
            }
            if (changes.has(QpAttribute.PATH_MIGRATION_STATE)) {
                setMigration(changes.get(QpAttribute.PATH_MIGRATION_STATE));
            }
            if (state == QpState.RTS && next == QpState.SQD) {
                requester.reportDrained =
                        changes.has(QpAttribute.SQD_NOTIFY) && changes.get(QpAttribute.SQD_NOTIFY) != 0;
            }
            enter(next);
        });
    }

    /** An iWARP driver checks no masks. The connection manager alone starts a connection, and SQD closes it. */
    private void modifyIwarp(QpState next, QpAttributes asked) {
        if (next == QpState.SQE || (next == QpState.RTS && state != QpState.RTS)) {
            throw Errno.EINVAL.because("only the connection manager moves an iWARP QP to " + next);
        }
        attributes = attributes.with(QpRules.checkValues(
                hca, attributes, asked.without(QpAttribute.ADDRESS_BIT | QpAttribute.ALT_PATH_BIT)));
        if (next != QpState.INIT && next != QpState.RTR) {
            enter(next == QpState.SQD ? QpState.ERROR : next);
        } else if (state != QpState.RTS && state != QpState.ERROR) {
            enter(QpState.INIT);
        }
    }

    /** Starts an iWARP connection, as the kernel's connection manager does. Needs the cluster's lock. */
    public void establish(AdapterPort local, AdapterPort remote, int remoteQp, int ord, int ird) {
        if (state == QpState.RTS || state == QpState.ERROR) {
            throw Errno.EINVAL.because("the QP is not idle");
        }
        path = Path.between(local, remote);
        // TCP's retransmission stands in for the transport's: about 17 seconds in all.
        attributes = attributes
                .with(QpAttribute.PORT, local.number())
                .with(QpAttribute.DEST_QP, remoteQp)
                .with(QpAttribute.PATH_MTU, QpAttribute.mtuCode(Math.min(local.activeMtu(), remote.activeMtu())))
                .with(QpAttribute.ACCESS_FLAGS, Access.flags(Access.READ_WRITE))
                .with(QpAttribute.TIMEOUT, 19)
                .with(QpAttribute.RETRY_COUNT, 7)
                .with(QpAttribute.MAX_RD_ATOMIC, ord)
                .with(QpAttribute.MAX_DEST_RD_ATOMIC, ird);
        enter(QpState.RTS);
    }

    /** Runs {@code action} once, when the queue pair fails, is reset or is destroyed. */
    public void onFailure(Runnable action) {
        onFailure = action;
    }

    /** Moves to the error state, which flushes both queues. Needs the cluster's lock. */
    public void fail() {
        if (state != QpState.RESET && !isClosed()) {
            enter(QpState.ERROR);
        }
    }

    /** Fails for a reason that no completion can carry. */
    void fail(AsyncEvent.Type why) {
        if (state != QpState.ERROR) {
            report(why);
            fail();
        }
    }

    /** After a failed send, an unreliable queue pair goes on receiving. */
    void sendFailed() {
        enter(type == QpType.RC || state == QpState.ERROR ? QpState.ERROR : QpState.SQE);
    }

    private void enter(QpState next) {
        if (chaos != null) {
            ((SimCq) config.sendCq()).showHeld();
            ((SimCq) config.receiveCq()).showHeld();
        }
        state = next;
        if (next == QpState.RESET) {
            attributes = QpAttributes.NONE;
            path = null;
            alternatePath = null;
            requester.reset();
            responder.reset();
        }
        requester.run();
        responder.receiver.flushIfFailed();
        Runnable action = onFailure;
        if (action != null && (next == QpState.RESET || next == QpState.ERROR)) {
            onFailure = null;
            action.run();
        }
    }

    private void setMigration(int wanted) {
        if (wanted == MIGRATED && alternatePath != null) {
            swapPaths(alternatePath);
        } else if (wanted != MIGRATED && alternatePath != null) {
            attributes = attributes.with(QpAttribute.PATH_MIGRATION_STATE, ARMED);
        }
    }

    /** The alternate path, if the queue pair would move to it. */
    @Nullable
    Path armedPath() {
        return get(QpAttribute.PATH_MIGRATION_STATE) == ARMED ? alternatePath : null;
    }

    void migrate(Path armed) {
        swapPaths(armed);
        report(AsyncEvent.Type.PATH_MIG);
    }

    private void swapPaths(Path alternate) {
        path = alternate;
        alternatePath = null;
        attributes = attributes
                .withAddress(alternate.address)
                .with(QpAttribute.PORT, get(QpAttribute.ALT_PORT))
                .with(QpAttribute.PKEY_INDEX, get(QpAttribute.ALT_PKEY_INDEX))
                .with(QpAttribute.TIMEOUT, get(QpAttribute.ALT_TIMEOUT))
                .with(QpAttribute.PATH_MIGRATION_STATE, MIGRATED);
    }

    @Override
    public void post(SendRequest request) {
        run(Verb.POST_SEND, request, () -> {
            requester.queue.add(request);
            requester.run();
        });
    }

    /** Queues a send without starting it; {@link #startSends} or {@link #withdrawSends} follows. Needs the cluster's lock. */
    public void queueSend(SendRequest request) {
        checkOpen();
        hca.calls.run(Verb.POST_SEND, number, request, () -> requester.queue.add(request));
    }

    /** Whether sends of this kind are refused only for want of {@link #sendRoom}, or by a fault. */
    public boolean alwaysTakes(Opcode opcode, boolean inline) {
        return requester.queue.alwaysTakes(opcode, inline);
    }

    /** How many more sends it is sure to take, until it is modified or its adapter is removed. */
    public int sendRoom() {
        return requester.queue.isOpen() && hca.adapter().isPresent() ? requester.queue.room() : 0;
    }

    /**
     * As {@link #queueSend}, for a send whose post has already returned. One that turns out to be malformed, such as a
     * datagram for a destroyed address handle, can only fail the queue pair.
     */
    public void queuePermittedSend(Supplier<SendRequest> decoder) {
        try {
            SendRequest request = decoder.get();
            hca.calls.note(Verb.POST_SEND, number, request);
            requester.queue.add(request);
        } catch (ErrnoException _) {
            if (requester.queue.isOpen()) {
                fail(AsyncEvent.Type.QP_FATAL);
            }
        }
    }

    /** Takes back the last sends that were queued. */
    public void withdrawSends(int count) {
        requester.queue.withdraw(count);
    }

    public void startSends() {
        requester.run();
    }

    @Override
    public void post(ReceiveRequest request) {
        run(Verb.POST_RECV, request, () -> {
            responder.receiver.post(request);
            receivesPosted();
        });
    }

    /** Tells of receives that the program has put straight into {@link #receiveStore}. Needs the cluster's lock. */
    public void receivesPosted() {
        responder.receiver.flushIfFailed();
    }

    @Override
    public void attach(Gid group, int lid) {
        run(Verb.ATTACH_MCAST, group, () -> {
            if (hca.get(Attributes.MAX_MCAST_GRP) == 0) {
                throw Errno.EOPNOTSUPP.because("the adapter has no multicast");
            }
            boolean needsLid = state != QpState.RESET && port().linkLayer() == LinkLayer.INFINIBAND;
            if (type != QpType.UD || !group.isMulticast() || (needsLid && !Path.isMulticastLid(lid))) {
                throw Errno.EINVAL.because("only a UD QP can attach, and only to a multicast GID and LID");
            }
            if (!groups.containsKey(group)) {
                hca.verbs().multicast().attach(this, group);
                groups.put(group, lid);
            }
        });
    }

    @Override
    public void detach(Gid group, int lid) {
        run(Verb.DETACH_MCAST, group, () -> {
            if (!groups.remove(group, lid)) {
                throw Errno.EINVAL.because("the QP is not attached to that group");
            }
            hca.verbs().multicast().detach(this, group);
        });
    }

    @Override
    void checkUnused() {
        if (!groups.isEmpty()) {
            throw Errno.EBUSY.because("the QP is still attached to a multicast group");
        }
    }

    @Override
    void release() {
        groups.keySet().forEach(group -> hca.verbs().multicast().detach(this, group));
        enter(QpState.RESET);
        receiveStore().ifPresent(ReceiveStore::release);
        hca.removeQp(number);
    }

    /** The window or region that a bind names by key; for doors whose requests carry keys. */
    public SendRequest.@Nullable Binding binding(
            int windowKey, int newKey, int regionKey, long address, long length, int access) {
        return hca.keys().withIndexOf(windowKey) instanceof SimMw window
                        && hca.keys().get(regionKey) instanceof SimMr region
                ? new SendRequest.Binding(window, newKey, region, address, length, access)
                : null;
    }
}
