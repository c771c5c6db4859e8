package io.fauxbric.checks.verbs.suite;

import io.fauxbric.checks.verbs.bench.Bench;
import io.fauxbric.checks.verbs.bench.Departure;
import io.fauxbric.checks.verbs.bench.End;
import io.fauxbric.checks.verbs.bench.Judge;
import io.fauxbric.checks.verbs.bench.Key;
import io.fauxbric.checks.verbs.bench.Memory;
import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.checks.verbs.bench.Verdict;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.RemoteAddress;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.Sge;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** What a case works with. Each {@link #expect} names all that has happened since the last, and checks all memory. */
final class Scene {
    private static final Duration QUIET = Duration.ofMillis(10);
    private static final Duration PATIENCE = Duration.ofSeconds(2);

    final Bench bench;
    final Memory memory;
    final Target target;
    final QpType type;
    final End a;
    final End b;

    private final String name;
    private final Judge judge;
    private final MemorySegment expectedMemory = Memory.initial();
    private final Map<End, End> peers = new HashMap<>();
    private final Set<Departure> departures = new LinkedHashSet<>();
    private Optional<String> skipped = Optional.empty();
    private Optional<Verdict.Differs> difference = Optional.empty();

    /** Ends a case early. */
    private static final class Stop extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    Scene(Bench bench, QpType type, String name, Judge judge) {
        this.bench = bench;
        this.type = type;
        this.name = name;
        this.judge = judge;
        memory = bench.memory;
        target = bench.target;
        a = bench.add("a", type, config -> config);
        b = bench.add("b", type, config -> config);
    }

    Case.Result play(Consumer<Scene> body) {
        try {
            body.accept(this);
        } catch (Stop _) {
            // The fields say why.
        } catch (ErrnoException e) {
            difference = Optional.of(
                    new Verdict.Differs(List.of("the call succeeds"), List.of(String.valueOf(e.getMessage()))));
        }
        return new Case.Result(skipped, List.copyOf(departures), difference);
    }

    void require(boolean condition, String otherwise) {
        if (!condition) {
            skipped = Optional.of(otherwise);
            throw new Stop();
        }
    }

    void expect(String... facts) {
        target.context().sleep(QUIET);
        switch (judge.judge(bench, Stream.of(facts).sorted().toList(), expectedMemory, () -> name, PATIENCE)) {
            case Verdict.Accepted accepted -> {
                departures.addAll(accepted.departures());
                if (accepted.diverges()) {
                    throw new Stop();
                }
            }
            case Verdict.Differs differs -> {
                difference = Optional.of(differs);
                throw new Stop();
            }
        }
    }

    void expectRefusal(Errno errno, Runnable call) {
        bench.attempt(call);
        expect("refused " + errno);
    }

    /** For a call whose errno the manual leaves open. */
    void expectRefusal(Runnable call) {
        try {
            call.run();
        } catch (ErrnoException _) {
            bench.observer.note("refused");
        }
        expect("refused");
    }

    void expectValue(String what, Object found, Object expected) {
        bench.observer.note(what + " " + found);
        expect(what + " " + expected);
    }

    /** From now on, memory is expected to show this copy. */
    void copied(int from, int to, int length) {
        MemorySegment.copy(expectedMemory, from, expectedMemory, to, length);
    }

    long word(int offset) {
        return expectedMemory.get(ValueLayout.JAVA_LONG_UNALIGNED, offset);
    }

    void stored(int offset, long word) {
        expectedMemory.set(ValueLayout.JAVA_LONG_UNALIGNED, offset, word);
    }

    /** A third queue pair, c, connected with a. */
    End third(UnaryOperator<QpConfig> change) {
        End c = bench.add("c", type, change);
        connect(a, c, QpAttributes.NONE);
        return c;
    }

    void connect(End one, End other, QpAttributes changesToBoth) {
        connect(one, changesToBoth, other, changesToBoth);
    }

    void connect(End one, QpAttributes itsChanges, End other, QpAttributes othersChanges) {
        bench.connect(one, other, itsChanges);
        bench.connect(other, one, othersChanges);
        peers.put(one, other);
        peers.put(other, one);
        expect(one.name + " is RTS", other.name + " is RTS");
    }

    /** Moves a or b with the usual attributes. */
    void move(End end, QpState... states) {
        for (QpState state : states) {
            end.qp.modify(bench.step(end, state, end == a ? b : a));
        }
    }

    void post(End end, SendRequest request) {
        bench.send(end, peers.getOrDefault(end, b), request);
    }

    /** Sends the first bytes of the source. */
    void send(End end, long id, int length) {
        post(end, SendRequest.send(id, local(Memory.SOURCE, length)));
    }

    void receive(End end, long id, Sge... buffers) {
        bench.receive(end.qp::post, ReceiveRequest.of(id, buffers));
    }

    /** A receive of a whole area, which {@link #delivered} describes. */
    void receive(End end, long id) {
        receive(end, id, local(Memory.LOCAL, Memory.AREA));
    }

    /** Expects the source's first bytes in a {@link #receive(End, long)}, and gives the fact that says so. */
    String delivered(End end, long id, int length) {
        int header = type == QpType.UD ? Bench.GRH_BYTES : 0;
        copied(Memory.SOURCE, Memory.LOCAL + header, length);
        String fact = end.name + " recv#" + id + " RECEIVE " + (header + length) + " bytes";
        return type != QpType.UD
                ? fact
                : fact + " from " + peers.getOrDefault(end, a).name + (target.isRoce() ? " with header" : "");
    }

    /** Checks that a message still gets from one end to its peer. */
    void expectTraffic(End from, long id) {
        End to = peers.getOrDefault(from, b);
        receive(to, id);
        send(from, id + 1, 8);
        expect(from.name + " send#" + (id + 1) + " SEND", delivered(to, id, 8));
    }

    Sge local(int offset, int length) {
        return memory.local(Key.GOOD, offset, length);
    }

    RemoteAddress remote() {
        return memory.remote(Key.GOOD, Memory.REMOTE);
    }

    static QpAttributes set(QpAttribute attribute, int value) {
        return QpAttributes.NONE.with(attribute, value);
    }
}
