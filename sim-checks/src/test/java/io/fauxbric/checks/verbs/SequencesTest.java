package io.fauxbric.checks.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.checks.verbs.bench.Departure;
import io.fauxbric.checks.verbs.bench.Judge;
import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.checks.verbs.sequence.Difference;
import io.fauxbric.checks.verbs.sequence.Sequences;
import io.fauxbric.checks.verbs.sequence.Tally;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Completion;
import io.fauxbric.verbs.VerbsContext;
import java.lang.reflect.Proxy;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class SequencesTest {
    private static final Judge STRICT = new Judge(List.of());

    @Test
    void theSequencesReachEveryOperationAndTheErrors() {
        Sequences sequences = new Sequences(model(), model(), STRICT, 0);

        assertThat(differences(sequences, 400)).isEmpty();

        Tally tally = sequences.tally();
        assertThat(tally.steps()).isEqualTo(400 * Sequences.LENGTH);
        assertThat(tally.waitedOut()).isEqualTo(20);
        assertThat(tally.operations).hasSize(17);
        for (Completion.Kind kind : Completion.Kind.values()) {
            assertThat(tally.outcomes.keySet()).anyMatch(outcome -> outcome.endsWith(" " + kind));
        }
        assertThat(tally.outcomes)
                .containsKeys(
                        "send RETRY_EXCEEDED",
                        "send RNR_RETRY_EXCEEDED",
                        "send REMOTE_ACCESS_ERROR",
                        "send REMOTE_OPERATION_ERROR",
                        "send REMOTE_INVALID_REQUEST",
                        "send LOCAL_PROTECTION_ERROR",
                        "send MW_BIND_ERROR",
                        "send FLUSHED",
                        "recv LOCAL_LENGTH_ERROR",
                        "recv FLUSHED",
                        "is SQE",
                        "is solicited",
                        "raises SRQ_LIMIT_REACHED",
                        "refused EINVAL");
    }

    @Property(tries = 10, seed = "1")
    void aSeedGivesTheSameSequenceWhateverRanBefore(@ForAll long seed, @ForAll @IntRange(max = 10_000) int index) {
        Target used = model();
        differences(new Sequences(used, model(), STRICT, seed + 1), 2);
        Sequences first = new Sequences(model(), model(), STRICT, seed);
        Sequences second = new Sequences(used, model(), STRICT, seed);

        first.compare(index);
        second.compare(index);

        assertThat(second.tally().outcomes).isEqualTo(first.tally().outcomes);
    }

    @Test
    void aLostEventIsFoundAndShrunkToItsCause() {
        List<Difference> found =
                differences(new Sequences(model(), losing(AsyncEvent.Type.SRQ_LIMIT_REACHED), STRICT, 0), 100);

        assertThat(found).isNotEmpty().allSatisfy(difference -> {
            assertThat(difference.operations())
                    .extracting(operation -> operation.substring(0, operation.indexOf('[')))
                    .containsExactlyInAnyOrder("Limit", "Receive", "Transfer");
            assertThat(difference.facts().expected()).contains("device raises SRQ_LIMIT_REACHED");
        });
    }

    @Test
    void aDepartureExplainsItsOwnDifferenceAndNoOther() {
        Judge lenient = new Judge(Departure.load("soft-roce"));
        Sequences known = new Sequences(model(), losing(AsyncEvent.Type.QP_ACCESS_ERR), lenient, 0);

        assertThat(differences(known, 100)).isEmpty();
        assertThat(known.tally().explained.keySet()).extracting(Departure::name).containsExactly("no-responder-events");
        assertThat(differences(new Sequences(model(), losing(AsyncEvent.Type.SRQ_LIMIT_REACHED), lenient, 0), 100))
                .isNotEmpty();
    }

    private static List<Difference> differences(Sequences sequences, int count) {
        return IntStream.range(0, count)
                .mapToObj(sequences::compare)
                .flatMap(Optional::stream)
                .toList();
    }

    private static Target model() {
        return Twin.of(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER));
    }

    /** A device that never reports one type of event. */
    private static Target losing(AsyncEvent.Type lost) {
        VerbsContext real = model().context();
        Object faulty = Proxy.newProxyInstance(
                VerbsContext.class.getClassLoader(), new Class<?>[] {VerbsContext.class}, (_, method, arguments) -> {
                    Object result = method.invoke(real, arguments);
                    while (result instanceof Optional<?> some
                            && some.orElse(null) instanceof AsyncEvent event
                            && event.type() == lost) {
                        result = method.invoke(real, arguments);
                    }
                    return result;
                });
        return Target.of((VerbsContext) faulty, 1, OptionalInt.empty());
    }
}
