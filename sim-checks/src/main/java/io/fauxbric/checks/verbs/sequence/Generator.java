package io.fauxbric.checks.verbs.sequence;

import io.fauxbric.checks.verbs.bench.Bench;
import io.fauxbric.checks.verbs.bench.Key;
import io.fauxbric.checks.verbs.sequence.Operation.Reconnect.Mistake;
import io.fauxbric.checks.verbs.sequence.Transfer.Option;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.DeviceInfo;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * Draws one sequence. It looks at the model's state before each operation, so that most are valid, and so that a broken
 * connection is soon mended.
 */
final class Generator {
    /** One sequence in this many waits out timers. */
    private static final int TIMED_EVERY = 20;

    private static final List<Key> BAD_LOCAL = List.of(Key.READ_ONLY, Key.FOREIGN, Key.STALE, Key.OUTSIDE);
    private static final List<Key> BAD_REMOTE =
            List.of(Key.READ_ONLY, Key.LOCAL_ONLY, Key.FOREIGN, Key.STALE, Key.OUTSIDE);
    private static final List<Opcode> DATAGRAM = List.of(Opcode.SEND, Opcode.SEND_WITH_IMMEDIATE);
    private static final List<Opcode> UNRELIABLE =
            List.of(Opcode.SEND, Opcode.SEND_WITH_IMMEDIATE, Opcode.RDMA_WRITE, Opcode.RDMA_WRITE_WITH_IMMEDIATE);
    private static final List<Opcode> RELIABLE =
            Stream.concat(UNRELIABLE.stream(), Stream.of(Opcode.RDMA_READ)).toList();
    private static final List<Integer> EDGES = List.of(0, 1, 3, 255, 256, 257, 512, 513);
    private static final int LONGEST_MESSAGE = 700;

    final Setup setup;
    private final SplittableRandom random;
    private final DeviceInfo device;
    private final Deque<Operation> planned = new ArrayDeque<>();
    /** A guess at the receives that each side has waiting. */
    private final Map<Side, Integer> receives = new EnumMap<>(Side.class);

    /** The sides that have been posted sends while drained. */
    private final Set<Side> holding = EnumSet.noneOf(Side.class);

    private Side binder = Side.B;
    private boolean misconnected;

    Generator(long seed, int index, DeviceInfo device) {
        this.device = device;
        random = new SplittableRandom(new SplittableRandom(seed).nextLong() + index).split();
        boolean timed = index % TIMED_EVERY == TIMED_EVERY - 1;
        QpType type = timed || chance(60) ? QpType.RC : pick(List.of(QpType.UC, QpType.UD));
        setup = new Setup(type, type != QpType.UC && device.maxSrq() > 0 && chance(25), chance(60), timed);
        if (timed) { // With no receive posted, this send runs one timer out or the other.
            planned.add(reconnect(pick(List.of(Mistake.values()))));
            planned.add(new Transfer(Side.A, Opcode.SEND, Key.GOOD, List.of(8), Key.GOOD, 0, Set.of()));
        }
    }

    Operation next(Rig model) {
        while (planned.isEmpty()) {
            plan(model);
        }
        for (Side side : Side.values()) {
            if (model.end(side).state() != QpState.SQD) {
                holding.remove(side);
                continue;
            }
            // Soft-RoCE will not reset a queue that is still draining, or resume the sends that one holds; the suite
            // has those cases.
            Operation next = planned.element();
            boolean resumes = next instanceof Operation.Move move && move.side() == side && move.to() == QpState.RTS;
            if (resets(next) || (resumes && holding.contains(side))) {
                return new Operation.Move(side, QpState.ERROR, false, 0);
            }
            if (postsOn(side, next)) {
                holding.add(side);
            }
        }
        return planned.remove();
    }

    private static boolean postsOn(Side side, Operation operation) {
        return switch (operation) {
            case Transfer transfer -> transfer.side() == side;
            case Operation.Bind bind -> bind.side() == side;
            case Operation.Invalidate invalidate -> invalidate.side() == side;
            default -> false;
        };
    }

    private static boolean resets(Operation operation) {
        return operation instanceof Operation.Reconnect
                || (operation instanceof Operation.Move move && move.to() == QpState.RESET);
    }

    private void plan(Rig model) {
        Side side = chance(65) ? Side.A : Side.B;
        boolean healthy =
                model.end(Side.A).state() == QpState.RTS && model.end(Side.B).state() == QpState.RTS;
        if ((!healthy && chance(55)) || (misconnected && chance(25))) {
            planned.add(reconnect(Mistake.NONE));
            return;
        }
        int roll = random.nextInt(100);
        if (roll < 62) {
            transfer(model, side);
        } else if (roll < 74) {
            receive(model, side.peer());
        } else if (roll < 82) {
            window(model, side.peer());
        } else if (roll < 88) {
            planned.add(new Operation.Arm(side.peer(), chance(20)));
        } else if (roll < 90) {
            planned.add(new Operation.Resize(side, chance(85) ? random.nextInt(128, 300) : 0));
        } else if (roll < 93) {
            planned.add(setup.sharedReceives() ? new Operation.Limit(random.nextInt(4)) : allow(side.peer()));
        } else if (roll < 98) {
            move(side);
        } else {
            planned.add(reconnect(pick(List.of(Mistake.values()))));
        }
    }

    private Operation allow(Side side) {
        return new Operation.Allow(side, chance(60) ? EnumSet.copyOf(Access.READ_WRITE) : someRights());
    }

    private Operation reconnect(Mistake mistake) {
        misconnected = mistake != Mistake.NONE;
        receives.keySet().removeIf(side -> side == Side.A || !setup.sharedReceives());
        return new Operation.Reconnect(mistake, chance(30) ? 0xff_ffff - random.nextInt(4) : random.nextInt(1 << 24));
    }

    private void move(Side side) {
        switch (random.nextInt(4)) {
            case 0 -> planned.add(new Operation.Move(side, QpState.ERROR, false, 0));
            case 1 -> {
                planned.add(new Operation.Move(side, QpState.SQD, false, 0));
                planned.add(new Operation.Move(side, QpState.RTS, false, 0));
            }
            case 2 -> planned.add(new Operation.Move(side, pick(List.of(QpState.values())), chance(50), 0));
            default -> {
                // Part of the way up from reset, where a required attribute may be missing.
                planned.add(new Operation.Move(side, QpState.RESET, false, 0));
                for (QpState state :
                        List.of(QpState.INIT, QpState.RTR, QpState.RTS).subList(0, random.nextInt(1, 4))) {
                    planned.add(new Operation.Move(side, state, true, chance(50) ? 0 : 1 << random.nextInt(3, 21)));
                }
                planned.add(reconnect(Mistake.NONE));
            }
        }
    }

    private void receive(Rig model, Side side) {
        if (model.end(side).state() == QpState.ERROR && !chance(5)) {
            return;
        }
        receives.merge(side, 1, Integer::sum);
        int length = rarely() ? random.nextInt(100) : LONGEST_MESSAGE + Bench.GRH_BYTES;
        planned.add(new Operation.Receive(
                side, chance(1) ? pick(BAD_LOCAL) : Key.GOOD, random.nextInt(200), split(length)));
    }

    private void window(Rig model, Side side) {
        MemoryWindow.Type type = pick(List.of(MemoryWindow.Type.values()));
        if (setup.type() == QpType.UD || device.maxMw() == 0 || !takesSends(model, side) || !model.mayBind(type)) {
            receive(model, side);
        } else if (type == MemoryWindow.Type.TWO && model.isOpen(type) && chance(90)) {
            if (takesSends(model, binder) && (setup.type() == QpType.RC || chance(20))) {
                planned.add(new Operation.Invalidate(binder));
            }
        } else {
            binder = type == MemoryWindow.Type.TWO ? side : binder;
            Key region = chance(4) ? pick(List.of(Key.LOCAL_ONLY, Key.FOREIGN, Key.OUTSIDE)) : Key.GOOD;
            planned.add(new Operation.Bind(
                    side,
                    type,
                    region,
                    chance(85) ? EnumSet.range(Access.REMOTE_WRITE, Access.REMOTE_ATOMIC) : someRights()));
        }
    }

    private void transfer(Rig model, Side side) {
        if (!takesSends(model, side)) {
            // The rxe provider leaves a refused send in its ring, to go out later, so a reset follows at once.
            planned.add(new Transfer(side, Opcode.SEND, Key.GOOD, List.of(8), Key.GOOD, 0, Set.of()));
            planned.add(reconnect(Mistake.NONE));
            return;
        }
        Opcode opcode = opcode(model, side);
        boolean isSend = opcode.kind() == Completion.Kind.SEND;
        if (isSend || opcode.hasImmediate()) {
            // A UC write that finds no receive harms only later steps on Soft-RoCE, so it is left to the suite.
            boolean needsReceive = setup.type() == QpType.UC && !isSend;
            if (receives.getOrDefault(side.peer(), 0) == 0 && (needsReceive || chance(95))) {
                receive(model, side.peer());
            }
            receives.computeIfPresent(side.peer(), (_, count) -> Math.max(0, count - 1));
        }
        Set<Option> options = EnumSet.noneOf(Option.class);
        maybe(options, Option.SIGNALLED, setup.signalAll() ? 0 : 60);
        maybe(options, Option.SOLICITED, isSend || opcode.hasImmediate() ? 30 : 0);
        maybe(options, Option.FENCED, setup.type() == QpType.RC ? 15 : 0);
        maybe(options, Option.INLINE, opcode.fetches() ? 0 : 20);
        maybe(options, Option.MATCHING, opcode == Opcode.COMPARE_SWAP ? 60 : 0);
        if (setup.type() == QpType.UD) {
            maybe(options, Option.WRONG_QKEY, 5);
            if (!options.contains(Option.INLINE) && rarely()) {
                options.addAll(List.of(Option.OVERSIZED, Option.SIGNALLED));
            }
        } else if (!isSend && device.maxMw() > 0) {
            aimAtWindow(model, side, options);
        }
        int length = chance(30) ? pick(EDGES) : random.nextInt(LONGEST_MESSAGE);
        List<Integer> lengths = opcode.isAtomic()
                ? List.of(Long.BYTES)
                : options.contains(Option.INLINE)
                        ? List.of(length % (Bench.CAPACITY.inlineBytes() + 1))
                        : split(length);
        Key local = rarely() ? pick(BAD_LOCAL) : Key.GOOD;
        Key remote = !isSend && chance(5) ? pick(BAD_REMOTE) : Key.GOOD;
        planned.add(new Transfer(side, opcode, local, lengths, remote, Long.BYTES * random.nextInt(8), options));
    }

    private Opcode opcode(Rig model, Side side) {
        if (setup.type() != QpType.RC) {
            return pick(setup.type() == QpType.UD ? DATAGRAM : UNRELIABLE);
        }
        if (model.isOpen(MemoryWindow.Type.TWO) && side != binder && chance(15)) {
            return Opcode.SEND_WITH_INVALIDATE;
        }
        return pick(device.atomics() && chance(20) ? List.of(Opcode.COMPARE_SWAP, Opcode.FETCH_ADD) : RELIABLE);
    }

    private void aimAtWindow(Rig model, Side side, Set<Option> options) {
        MemoryWindow.Type type = pick(List.of(MemoryWindow.Type.values()));
        boolean usable = model.isOpen(type) && (type == MemoryWindow.Type.ONE || side != binder);
        if (chance(usable ? 70 : 2)) {
            options.add(type == MemoryWindow.Type.ONE ? Option.WINDOW_ONE : Option.WINDOW_TWO);
            maybe(options, Option.PAST_WINDOW, 2);
            maybe(options, Option.OLD_KEY, 4);
        }
    }

    private static boolean takesSends(Rig model, Side side) {
        return model.end(side).state().code() >= QpState.RTS.code();
    }

    /** One to three pieces; none is empty, since some adapters read a length of 0 as 2 GiB. */
    private List<Integer> split(int length) {
        List<Integer> pieces = new ArrayList<>();
        int left = length;
        while (left > 0) {
            pieces.add(
                    pieces.size() == Bench.CAPACITY.sendSge() - 1 || chance(60) ? left : random.nextInt(1, left + 1));
            left -= pieces.getLast();
        }
        return pieces;
    }

    private Set<Access> someRights() {
        Set<Access> rights = EnumSet.range(Access.REMOTE_WRITE, Access.REMOTE_ATOMIC);
        rights.removeIf(_ -> chance(40));
        return rights;
    }

    private void maybe(Set<Option> options, Option option, int percent) {
        if (chance(percent)) {
            options.add(option);
        }
    }

    /** For mistakes. UC and UD get fewer, since what they do after one varies between devices and so ends a comparison. */
    private boolean rarely() {
        return random.nextInt(1000) < (setup.type() == QpType.RC ? 25 : 5);
    }

    private boolean chance(int percent) {
        return random.nextInt(100) < percent;
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
