package io.fauxbric.checks.verbs.bench;

import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.Sge;
import io.fauxbric.verbs.VerbsContext;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Turns what a device shows into facts: short lines that hold nothing particular to one device, such as keys or queue pair
 * numbers, and only the fields that {@code ibv_poll_cq(3)} calls valid. They gather until {@link #settle}.
 */
public final class Observer {
    private static final String MEMORY_DIFFERS = "memory differs";

    private record Posted(boolean receive, List<Sge> written) {}

    private record Undefined(List<Sge> buffers, long bytes) {}

    private final VerbsContext context;
    private final Memory memory;
    private final List<End> ends = new ArrayList<>();
    private final Map<Long, Posted> posted = new HashMap<>();
    private final Map<String, Long> lastIds = new HashMap<>();
    private final Set<Long> succeeded = new HashSet<>();
    private final Map<Integer, String> keyNames = new HashMap<>();
    private final List<String> facts = new ArrayList<>();
    private final List<Long> completed = new ArrayList<>();
    private final List<Undefined> undefined = new ArrayList<>();

    Observer(VerbsContext context, Memory memory) {
        this.context = context;
        this.memory = memory;
    }

    public void note(String fact) {
        facts.add(fact);
    }

    /** What a completion calls this key, if it reports it as invalidated. */
    public void nameKey(int key, String name) {
        keyNames.put(key, name);
    }

    public boolean hasSucceeded(long id) {
        return succeeded.contains(id);
    }

    /** The ids of the requests in the present facts. */
    public List<Long> completed() {
        return List.copyOf(completed);
    }

    /** Looks once, and gives every fact since the last {@link #settle}, sorted. */
    public List<String> look() {
        List<String> states = new ArrayList<>();
        for (End end : ends) {
            while (end.polled && take(end)) {
                // Until the queue is empty.
            }
            while (end.everArmed && end.cq.awaitNotification(Duration.ZERO)) {
                facts.add(end.name + (end.armedForAny ? " is notified" : " is solicited"));
                end.armedForAny = false;
            }
            end.seen = end.qp.query().state();
            if (end.seen != end.settled) {
                states.add(end.name + " is " + end.seen);
            }
        }
        while (takeEvent()) {
            // Until none is left.
        }
        states.addAll(facts);
        Collections.sort(states);
        return states;
    }

    /** As {@link #look()}, and a last fact if the memory is not as expected. */
    List<String> look(MemorySegment expected) {
        List<String> all = look();
        undefined.forEach(part -> memory.excuse(part.buffers(), part.bytes(), expected));
        if (memory.bytes().mismatch(expected) >= 0) {
            all.add(MEMORY_DIFFERS);
        }
        return all;
    }

    /** Forgets the facts so far. */
    public void settle() {
        facts.clear();
        completed.clear();
        undefined.clear();
        ends.forEach(end -> end.settled = end.seen);
    }

    void watch(End end) {
        ends.add(end);
    }

    void posted(SendRequest request) {
        posted.put(request.id(), new Posted(false, request.opcode().fetches() ? request.buffers() : List.of()));
    }

    void posted(ReceiveRequest request) {
        posted.put(request.id(), new Posted(true, request.buffers()));
    }

    private boolean take(End end) {
        Optional<Completion> next = end.cq.poll();
        next.ifPresent(completion -> facts.add(describe(end, completion)));
        return next.isPresent();
    }

    private boolean takeEvent() {
        Optional<AsyncEvent> next = context.awaitEvent(Duration.ZERO);
        next.ifPresent(event -> facts.add(nameOf(event.subject()) + " raises " + event.type()));
        return next.isPresent();
    }

    private String describe(End end, Completion completion) {
        Posted request = posted.remove(completion.id());
        if (request == null || completion.qpNumber() != end.qp.number()) {
            return end.name + " stray#" + completion.id() + " " + completion.status();
        }
        completed.add(completion.id());
        String queue = end.name + (request.receive() ? " recv#" : " send#");
        StringBuilder fact = new StringBuilder(queue).append(completion.id()).append(' ');
        if (completion.status() == Completion.Status.SUCCESS) {
            succeeded.add(completion.id());
            describeSuccess(end, completion, request, fact);
        } else {
            fact.append(completion.status());
            undefined.add(new Undefined(request.written(), Long.MAX_VALUE));
        }
        Long previous = lastIds.put(queue, completion.id());
        return (previous != null && previous > completion.id() ? fact.append(" out of order") : fact).toString();
    }

    private void describeSuccess(End end, Completion completion, Posted request, StringBuilder fact) {
        fact.append(completion.kind());
        if (request.receive() || !request.written().isEmpty()) {
            fact.append(' ').append(completion.bytes()).append(" bytes");
        }
        if (!request.receive()) {
            return;
        }
        if ((completion.flags() & Completion.WITH_IMMEDIATE) != 0) {
            fact.append(" immediate ").append(completion.immediate());
        }
        if ((completion.flags() & Completion.WITH_INVALIDATE) != 0) {
            fact.append(" invalidated ").append(keyNames.getOrDefault(completion.immediate(), "another key"));
        }
        if (end.type == QpType.UD) {
            fact.append(" from ").append(nameOf(completion.sourceQp()));
            fact.append((completion.flags() & Completion.WITH_GRH) != 0 ? " with header" : "");
            // The header holds the device's own addresses.
            undefined.add(new Undefined(request.written(), Bench.GRH_BYTES));
        }
    }

    private String nameOf(int qpNumber) {
        return ends.stream()
                .filter(end -> end.qp.number() == qpNumber)
                .map(end -> end.name)
                .findFirst()
                .orElse("device");
    }
}
