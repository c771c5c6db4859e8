package io.fauxbric.checks.verbs.bench;

import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.AddressHandle;
import io.fauxbric.verbs.CompletionQueue;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpCapacity;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.Arena;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The objects of one case or sequence on one device. Closing it frees them, and leaves the device open. */
public final class Bench implements AutoCloseable {
    public static final int QKEY = 0x1234;
    public static final int PATH_MTU = 256;
    public static final int GRH_BYTES = 40;
    public static final QpCapacity CAPACITY = new QpCapacity(63, 63, 3, 3, 64);

    public final Target target;
    public final ProtectionDomain domain;
    public final Memory memory;
    public final Observer observer;

    private final Arena arena = Arena.ofConfined();
    private final Deque<AutoCloseable> owned = new ArrayDeque<>();
    private final Map<MemoryWindow.Type, MemoryWindow> windows = new EnumMap<>(MemoryWindow.Type.class);
    private @Nullable AddressHandle self;

    public Bench(Target target) {
        this.target = target;
        domain = own(target.context().allocateDomain());
        memory = new Memory(this, arena);
        observer = new Observer(target.context(), memory);
    }

    /** Closes it with the bench, before all that was owned earlier. */
    public <T extends AutoCloseable> T own(T object) {
        owned.push(object);
        return object;
    }

    public End add(String name, QpType type, UnaryOperator<QpConfig> change) {
        return add(name, type, 127, change);
    }

    public End add(String name, QpType type, int cqEntries, UnaryOperator<QpConfig> change) {
        CompletionQueue cq = own(target.context().createCq(cqEntries));
        End end = new End(
                name,
                type,
                own(domain.createQp(change.apply(QpConfig.of(type, cq).withCapacity(CAPACITY)))),
                cq);
        observer.watch(end);
        return end;
    }

    /** The attributes that lead to a state. By default nothing is retried, and no timer runs. */
    public QpAttributes step(End end, QpState state, End peer) {
        return switch (state) {
            case INIT ->
                end.type == QpType.UD
                        ? QpAttributes.initDatagram(target.port(), QKEY)
                        : QpAttributes.init(target.port(), Access.READ_WRITE);
            case RTR ->
                override(
                        QpAttributes.readyToReceive(end.type, target.self(), peer.qp.number()),
                        QpAttributes.NONE
                                .with(QpAttribute.PATH_MTU, QpAttribute.mtuCode(PATH_MTU))
                                .with(QpAttribute.MIN_RNR_TIMER, 1));
            case RTS ->
                override(
                        QpAttributes.readyToSend(end.type),
                        QpAttributes.NONE
                                .with(QpAttribute.TIMEOUT, 0)
                                .with(QpAttribute.RETRY_COUNT, 0)
                                .with(QpAttribute.RNR_RETRY, 0));
            default -> QpAttributes.to(state);
        };
    }

    /** Takes a queue pair from reset to ready-to-send; {@code changes} replace the attributes that each step sets. */
    public void connect(End end, End peer, QpAttributes changes) {
        for (QpState state : List.of(QpState.INIT, QpState.RTR, QpState.RTS)) {
            end.qp.modify(override(step(end, state, peer), changes));
        }
    }

    /** Posts it, addressed to {@code peer} if it is a datagram with no destination yet. */
    public void send(End end, End peer, SendRequest request) {
        end.qp.post(
                end.type == QpType.UD && request.destination() == null
                        ? request.to(self(), peer.qp.number(), QKEY)
                        : request);
        observer.posted(request);
    }

    public void receive(Consumer<ReceiveRequest> queue, ReceiveRequest request) {
        queue.accept(request);
        observer.posted(request);
    }

    public AddressHandle self() {
        if (self == null) {
            self = own(domain.createAh(target.self()));
        }
        return self;
    }

    /** The bench's window of this type. */
    public MemoryWindow window(MemoryWindow.Type type) {
        return windows.computeIfAbsent(type, domain::allocateWindow);
    }

    public void closeWindows() {
        windows.values().forEach(MemoryWindow::close);
        windows.clear();
    }

    /** The number of a queue pair that has just been destroyed. */
    public int unusedQpNumber(End like) {
        try (QueuePair qp = domain.createQp(QpConfig.of(like.type, like.cq))) {
            return qp.number();
        }
    }

    /** Makes a call; its failure is the fact "refused ERRNO". */
    public void attempt(Runnable call) {
        try {
            call.run();
        } catch (ErrnoException e) {
            observer.note("refused " + e.errno());
        }
    }

    @Override
    public void close() {
        closeWindows();
        try {
            for (AutoCloseable object : owned) {
                object.close();
            }
        } catch (Exception e) {
            throw new IllegalStateException(target.context().name() + " would not free an unused object: " + e, e);
        }
        while (target.context().awaitEvent(Duration.ZERO).isPresent()) {
            // What is left over must not reach the next bench.
        }
        arena.close();
    }

    /** The attributes, with the values of those {@code changes} that they have. */
    public static QpAttributes override(QpAttributes attributes, QpAttributes changes) {
        return attributes.with(changes.without(~attributes.mask()));
    }
}
