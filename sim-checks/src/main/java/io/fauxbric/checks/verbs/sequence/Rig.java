package io.fauxbric.checks.verbs.sequence;

import io.fauxbric.checks.verbs.bench.Bench;
import io.fauxbric.checks.verbs.bench.End;
import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.SharedReceiveQueue;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.UnaryOperator;

/** A sequence's objects on one device. */
final class Rig implements AutoCloseable {
    static final int WINDOW_BYTES = 768;
    /** 8 ms for an acknowledgement, and one retry of each kind. */
    private static final QpAttributes SHORT_TIMERS = QpAttributes.NONE
            .with(QpAttribute.TIMEOUT, 11)
            .with(QpAttribute.RETRY_COUNT, 1)
            .with(QpAttribute.RNR_RETRY, 1);

    /** A window's last bind. */
    private record Bound(long id, int key) {}

    final Bench bench;
    final Setup setup;
    final Optional<SharedReceiveQueue> srq;
    private final List<End> ends;
    private final Map<MemoryWindow.Type, Bound> binds = new EnumMap<>(MemoryWindow.Type.class);
    private boolean invalidated;

    Rig(Target target, Setup setup) {
        this.setup = setup;
        bench = new Bench(target);
        srq = setup.sharedReceives()
                ? Optional.of(bench.own(
                        bench.domain.createSrq(Bench.CAPACITY.receiveRequests(), Bench.CAPACITY.receiveSge())))
                : Optional.empty();
        UnaryOperator<QpConfig> signalling = config -> setup.signalAll() ? config : config.withSelectiveSignalling();
        ends = List.of(
                bench.add("a", setup.type(), signalling),
                bench.add(
                        "b",
                        setup.type(),
                        config -> signalling.apply(srq.map(config::withSrq).orElse(config))));
        connect(QpAttributes.NONE);
        bench.observer.look();
        bench.observer.settle();
    }

    End end(Side side) {
        return side == Side.A ? ends.getFirst() : ends.getLast();
    }

    void connect(QpAttributes changes) {
        QpAttributes timers = setup.timed() ? SHORT_TIMERS : QpAttributes.NONE;
        bench.connect(end(Side.A), end(Side.B), timers.with(changes));
        bench.connect(end(Side.B), end(Side.A), timers.with(changes));
    }

    QpAttributes step(Side side, QpState to) {
        QpAttributes usual = bench.step(end(side), to, end(side.peer()));
        return setup.timed() ? Bench.override(usual, SHORT_TIMERS) : usual;
    }

    void reset() {
        ends.forEach(end -> end.qp.modify(QpAttributes.to(QpState.RESET)));
        bench.closeWindows();
        binds.clear();
    }

    void send(Side side, SendRequest request) {
        bench.send(end(side), end(side.peer()), request);
    }

    /** The key of the window's last bind. */
    int key(MemoryWindow.Type type) {
        Bound bound = binds.get(type);
        return bound == null ? bench.window(type).initialKey() : bound.key();
    }

    /** After a bind that is pending or has failed, the window's key is in doubt. */
    boolean mayBind(MemoryWindow.Type type) {
        Bound bound = binds.get(type);
        return bound == null || bench.observer.hasSucceeded(bound.id());
    }

    void bound(MemoryWindow.Type type, long id, int key) {
        binds.put(type, new Bound(id, key));
        bench.observer.nameKey(key, "the window");
        invalidated &= type != MemoryWindow.Type.TWO;
    }

    boolean isOpen(MemoryWindow.Type type) {
        return binds.containsKey(type) && mayBind(type) && !(invalidated && type == MemoryWindow.Type.TWO);
    }

    /**
     * The type 2 window's key, for one request to invalidate; empty unless it is surely bound. Soft-RoCE in Linux 6.1 follows a
     * null pointer in the kernel when asked to invalidate a free window.
     */
    OptionalInt takeKeyToInvalidate() {
        if (!isOpen(MemoryWindow.Type.TWO)) {
            return OptionalInt.empty();
        }
        invalidated = true;
        return OptionalInt.of(key(MemoryWindow.Type.TWO));
    }

    @Override
    public void close() {
        bench.close();
    }
}
