package io.fauxbric.checks.getinfo;

import io.fauxbric.checks.getinfo.hints.Shrinker;
import io.fauxbric.checks.getinfo.info.Address;
import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.laws.CallLaws;
import io.fauxbric.checks.getinfo.laws.Verdict;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes calls, and deals with those that crash or hang: finds the call at fault, shrinks it, and from then on makes no
 * call that holds all that it does, since each death costs a new process.
 */
final class Caller {
    private static final Answer NOT_MADE = new Answer.Died(false, "was not made");

    /** A damaged heap may take a few calls to fail. */
    private static final int REPEATS = 8;

    private static final int MOST_DEATHS = 40;

    private final GetInfo subject;
    private final BiConsumer<Query, Verdict> onDeath;
    private final List<Query> killers = new ArrayList<>();
    private final Deque<Query> recent = new ArrayDeque<>();
    private long calls;
    private long deadly;
    private int deaths;

    Caller(GetInfo subject, BiConsumer<Query, Verdict> onDeath) {
        this.subject = subject;
        this.onDeath = onDeath;
    }

    /** An answer for each query. */
    List<Answer> callAll(List<Query> queries) {
        List<Answer> answers = new ArrayList<>(Collections.nCopies(queries.size(), NOT_MADE));
        int next = 0;
        while (next < queries.size() && !hasGivenUp()) {
            int[] due = IntStream.range(next, queries.size())
                    .filter(i -> !isDeadly(queries.get(i)))
                    .toArray();
            List<Answer> given =
                    subject.callAll(Arrays.stream(due).mapToObj(queries::get).toList());
            calls += given.size();
            next = queries.size();
            for (int i = 0; i < given.size(); i++) {
                Query query = queries.get(due[i]);
                if (given.get(i) instanceof Answer.Died death) {
                    investigate(query, death);
                    next = due[i] + 1;
                } else {
                    answers.set(due[i], given.get(i));
                    remember(query);
                }
            }
        }
        deadly +=
                answers.stream().filter(answer -> answer instanceof Answer.Died).count();
        return answers;
    }

    Map<Query, Answer> callEachOnce(List<Query> queries) {
        Map<Query, Answer> answers = LinkedHashMap.newLinkedHashMap(queries.size());
        queries.forEach(query -> answers.put(query, NOT_MADE));
        Iterator<Answer> given = callAll(List.copyOf(answers.keySet())).iterator();
        answers.replaceAll((_, _) -> given.next());
        return answers;
    }

    Answer callUnlessDeadly(Query query) {
        return isDeadly(query) ? NOT_MADE : subject.call(query);
    }

    boolean hasGivenUp() {
        return deaths >= MOST_DEATHS;
    }

    long calls() {
        return calls;
    }

    /** How many calls died, or were left out because they would have. */
    long deadly() {
        return deadly;
    }

    private void remember(Query query) {
        if (recent.size() == Session.BATCH) {
            recent.removeLast();
        }
        recent.addFirst(query);
    }

    private void investigate(Query last, Answer.Died death) {
        deaths++;
        // A crash can be the work of an earlier call. A hang that does not repeat was a pause of this machine.
        Optional<Query> culprit = Stream.concat(Stream.of(last), death.hung() ? Stream.empty() : recent.stream())
                .filter(query -> insist(query).isPresent()
                        && (query.equals(last) || insist(query).isPresent()))
                .findFirst();
        recent.clear();
        Verdict verdict = new Verdict(subject);
        if (culprit.isPresent()) {
            List<Answer.Died> ends = new ArrayList<>(List.of(death));
            Query smallest = new Shrinker(
                            culprit.get(),
                            subject.version(),
                            query -> insist(query).map(ends::add).isPresent())
                    .fewestFields();
            killers.add(smallest);
            CallLaws.judgeDeath(smallest, ends.getLast(), verdict);
            onDeath.accept(smallest, verdict);
        } else if (!death.hung()) {
            CallLaws.judgeStrayDeath(last, death, verdict);
            onDeath.accept(last, verdict);
        }
    }

    private Optional<Answer.Died> insist(Query query) {
        return subject.callAll(Collections.nCopies(REPEATS, query)).getLast() instanceof Answer.Died death
                ? Optional.of(death)
                : Optional.empty();
    }

    private boolean isDeadly(Query query) {
        return !killers.isEmpty() && killers.stream().anyMatch(killer -> holdsAllOf(query, killer));
    }

    private boolean holdsAllOf(Query query, Query killer) {
        Info hints = query.asked();
        Info fatal = killer.asked();
        return (killer.version() == subject.version() || killer.version() == query.version())
                && (killer.node() == null || killer.node().equals(query.node()))
                && (killer.service() == null || query.service() != null)
                && (killer.flags() & ~query.flags()) == 0
                && (killer.hints() == null) == (query.hints() == null)
                && hints.nullParts().containsAll(fatal.nullParts())
                && fatal.fields().stream().allMatch(field -> holds(hints, fatal, field));
    }

    private static boolean holds(Info hints, Info fatal, Field field) {
        Address address = field.kind() == Field.Kind.ADDRESS ? hints.address(field) : null;
        return switch (field.kind()) {
            case DEMANDS, OFFERS -> (fatal.get(field) & ~hints.get(field)) == 0;
            case SIZE -> Long.compareUnsigned(hints.get(field), fatal.get(field)) >= 0;
            case ADDRESS ->
                address != null
                        && address.length()
                                >= Objects.requireNonNull(fatal.address(field)).length();
            default -> hints.agreesWith(fatal, field);
        };
    }
}
