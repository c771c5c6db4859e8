package io.fauxbric.verbs.device;

import io.fauxbric.core.memory.Memory;
import io.fauxbric.core.memory.Span;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.Rule;
import io.fauxbric.verbs.SendRequest;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.zip.CRC32C;

/**
 * The sends of one queue pair whose buffers hardware could still be using. A send is in flight until the program polls its
 * completion or a later one, or until the queue pair that it reached answers, which shows as surely that it has been read.
 */
final class Flights {
    private static final int CHUNK_BYTES = 64 * 1024;
    private static final long UNREADABLE = -1;
    private static final long UNKNOWN = -2;
    private static final ThreadLocal<MemorySegment> CHUNK =
            ThreadLocal.withInitial(() -> Arena.ofAuto().allocate(CHUNK_BYTES));

    private static final class Flight {
        final long sequence;
        final SendRequest request;
        final List<Span> source;
        final long checksum;

        /** The place in the completion queue of the first completion that covers it. */
        long completion = Long.MAX_VALUE;

        Flight(long sequence, SendRequest request, List<Span> source) {
            this.sequence = sequence;
            this.request = request;
            this.source = source;
            this.checksum = checksum(source);
        }
    }

    private final SimQp qp;
    private final SimCq cq;
    private final Inspector inspector;
    private final Deque<Flight> flights = new ArrayDeque<>();
    private final Deque<Flight> uncovered = new ArrayDeque<>();

    /** The last send that has reached each peer. */
    private final Map<SimQp, Long> reached = new HashMap<>();

    private long posted;
    private long finished;

    Flights(SimQp qp, SimCq cq, Inspector inspector) {
        this.qp = qp;
        this.cq = cq;
        this.inspector = inspector;
    }

    void posted(Work work) {
        List<Span> source = work.inline != null || work.opcode().fetches()
                ? null
                : LocalBuffers.resolve(
                        qp, qp.pd, work.request.buffers(), work.bytes, null, OdpWork.local(work.opcode()));
        Flight flight = new Flight(++posted, work.request, Objects.requireNonNullElse(source, List.of()));
        flights.add(flight);
        uncovered.add(flight);
        inspector.flyingTo(cq).add(this);
    }

    void withdrawn() {
        flights.pollLast();
        uncovered.pollLast();
        posted--;
    }

    void finished() {
        finished++;
    }

    /** The completion that has just been added stands for every send that has finished. */
    void completed() {
        while (!uncovered.isEmpty() && uncovered.element().sequence <= finished) {
            uncovered.remove().completion = cq.added();
        }
    }

    /** The oldest unfinished send is about to arrive at {@code peer}, where it answers what has come from there. */
    void arrivesAt(SimQp peer) {
        Flights theirs = peer.requester.queue.flights;
        Long answered = theirs == null ? null : theirs.reached.remove(qp);
        if (theirs != null && answered != null) {
            theirs.land(flight -> flight.sequence <= answered);
        }
        reached.put(peer, finished + 1);
    }

    /** Returns whether nothing is left in flight. */
    boolean beforePoll(long reach) {
        land(flight -> flight.completion <= reach);
        return flights.isEmpty();
    }

    void beforeDeregistering(SimMr region) {
        // The error state is how a program takes its buffers back without waiting.
        if (qp.state() == QpState.ERROR) {
            return;
        }
        for (Flight flight : flights) {
            if (!isPolled(flight)
                    && flight.request.buffers().stream()
                            .anyMatch(sge -> sge.localKey() == region.key && sge.length() != 0)) {
                inspector.report(
                        Rule.DEREGISTERED,
                        region,
                        "it was deregistered before the completion of " + describe(flight) + " on " + inspector.name(qp)
                                + " was polled");
                return;
            }
        }
    }

    void clear() {
        flights.clear();
        uncovered.clear();
        reached.clear();
        finished = posted;
        inspector.flyingTo(cq).remove(this);
    }

    private void land(Predicate<Flight> isOver) {
        while (!flights.isEmpty() && isOver.test(flights.element())) {
            Flight flight = flights.remove();
            if (flight.checksum >= 0 && !isPolled(flight) && qp.state() != QpState.ERROR) {
                verify(flight);
            }
        }
    }

    private void verify(Flight flight) {
        long now = checksum(flight.source);
        // Another thread of the program may have polled, and rightly used the buffer again, while it was being read
        // here.
        if (now != flight.checksum && now != UNKNOWN && !isPolled(flight)) {
            inspector.report(
                    now == UNREADABLE ? Rule.UNMAPPED : Rule.BUFFER_CHANGED,
                    qp,
                    "the buffer of " + describe(flight) + (now == UNREADABLE ? " was unmapped" : " changed")
                            + " before its completion was polled");
        }
    }

    private boolean isPolled(Flight flight) {
        return flight.completion <= cq.polled();
    }

    private static String describe(Flight flight) {
        SendRequest request = flight.request;
        return request.opcode() + " wr_id " + Long.toUnsignedString(request.id()) + " ("
                + LocalBuffers.bytes(request.buffers()) + " bytes at 0x"
                + Long.toHexString(request.buffers().getFirst().address()) + ")";
    }

    private static long checksum(List<Span> source) {
        CRC32C sum = new CRC32C();
        for (Span span : source) {
            Memory memory = span.memory() instanceof InspectedMemory inspected ? inspected.plain() : span.memory();
            for (long done = 0; done < span.bytes(); done += CHUNK_BYTES) {
                MemorySegment chunk = CHUNK.get().asSlice(0, Math.min(CHUNK_BYTES, span.bytes() - done));
                Memory.Result result = memory.read(span.address() + done, chunk);
                if (result != Memory.Result.DONE) {
                    return result == Memory.Result.FAULT ? UNREADABLE : UNKNOWN;
                }
                sum.update(chunk.asByteBuffer());
            }
        }
        return sum.getValue();
    }
}
