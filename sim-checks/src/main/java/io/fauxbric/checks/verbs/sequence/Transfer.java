package io.fauxbric.checks.verbs.sequence;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import io.fauxbric.checks.verbs.bench.Bench;
import io.fauxbric.checks.verbs.bench.Key;
import io.fauxbric.checks.verbs.bench.Memory;
import io.fauxbric.core.base.Names;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.RemoteAddress;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.Sge;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;

/**
 * A send, write, read or atomic request.
 *
 * @param remote the peer's memory, unless an option names a window
 * @param offset into the areas that it uses; a multiple of 8
 */
record Transfer(Side side, Opcode opcode, Key local, List<Integer> lengths, Key remote, int offset, Set<Option> options)
        implements Operation {
    enum Option {
        SIGNALLED,
        SOLICITED,
        FENCED,
        INLINE,
        /** A compare-and-swap that expects what the memory holds. */
        MATCHING,
        WINDOW_ONE,
        WINDOW_TWO,
        /** Runs over the window's end. */
        PAST_WINDOW,
        /** Uses the key from before the window's last bind. */
        OLD_KEY,
        WRONG_QKEY,
        /** A datagram longer than any MTU. */
        OVERSIZED
    }

    @Override
    public String kind() {
        return Names.of(opcode);
    }

    @Override
    public void apply(Rig rig, long id) {
        OptionalInt key = opcode == Opcode.SEND_WITH_INVALIDATE ? rig.takeKeyToInvalidate() : OptionalInt.empty();
        SendRequest request = plain(rig, id);
        if (key.isPresent()) {
            request = request.withInvalidate(key.getAsInt());
        }
        if (opcode.hasImmediate()) {
            request = request.withImmediate(0x0102_0300 + (int) id);
        }
        for (Option option : options) {
            request = switch (option) {
                case SIGNALLED -> request.signalled();
                case SOLICITED -> request.solicited();
                case FENCED -> request.fenced();
                case INLINE -> request.withInline(rig.bench.memory.bytes().asSlice(offset, lengths.getFirst()));
                case WRONG_QKEY ->
                    request.to(rig.bench.self(), rig.end(side.peer()).qp.number(), Bench.QKEY + 1);
                default -> request;
            };
        }
        rig.send(side, request);
    }

    private SendRequest plain(Rig rig, long id) {
        Sge[] buffers = Operation.buffers(
                rig,
                local,
                (opcode.fetches() ? side.fetchArea() : Memory.SOURCE) + offset,
                options.contains(Option.OVERSIZED) ? List.of(4097) : lengths);
        return switch (opcode) {
            case RDMA_WRITE, RDMA_WRITE_WITH_IMMEDIATE -> SendRequest.write(id, target(rig), buffers);
            case RDMA_READ -> SendRequest.read(id, target(rig), buffers);
            case FETCH_ADD -> SendRequest.fetchAdd(id, target(rig), 0x01_0000_00ffL * (id + 1), buffers[0]);
            case COMPARE_SWAP -> {
                long held = rig.bench.memory.bytes().get(JAVA_LONG, Memory.REMOTE + offset);
                yield SendRequest.compareSwap(
                        id, target(rig), options.contains(Option.MATCHING) ? held : ~held, id, buffers[0]);
            }
            default -> SendRequest.send(id, buffers);
        };
    }

    private RemoteAddress target(Rig rig) {
        if (!options.contains(Option.WINDOW_ONE) && !options.contains(Option.WINDOW_TWO)) {
            return rig.bench.memory.remote(remote, Memory.REMOTE + offset);
        }
        int key = rig.key(options.contains(Option.WINDOW_ONE) ? MemoryWindow.Type.ONE : MemoryWindow.Type.TWO);
        int start = Memory.REMOTE + (options.contains(Option.PAST_WINDOW) ? Rig.WINDOW_BYTES : offset);
        return new RemoteAddress(
                rig.bench.memory.remote(Key.GOOD, start).address(),
                options.contains(Option.OLD_KEY) ? (key & ~0xff) | ((key - 1) & 0xff) : key);
    }
}
