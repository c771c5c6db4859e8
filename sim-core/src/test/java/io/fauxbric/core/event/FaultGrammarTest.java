package io.fauxbric.core.event;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.fault.DeviceFaults;
import io.fauxbric.core.fault.WcStatus;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.trace.Verb;
import java.time.Duration;
import java.util.Optional;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FaultGrammarTest {
    private static final String ADAPTER = "node1/mlx5_0";
    private static final PortName PORT = new PortName(ADAPTER, 1);

    @Provide
    Arbitrary<Event> events() {
        Arbitrary<Integer> count = Arbitraries.integers().greaterOrEqual(1);
        Arbitrary<Range> counts =
                Combinators.combine(count, count).as((a, b) -> new Range(Math.min(a, b), Math.max(a, b)));
        Arbitrary<Optional<Duration>> length = count.map(Duration::ofMillis).optional();
        Arbitrary<Verb> verb = Arbitraries.of(Verb.class).filter(each -> each != Verb.CLOSE_DEVICE);
        Arbitrary<Trigger> triggers = Arbitraries.oneOf(
                Arbitraries.just(new Trigger.Now()),
                counts.map(Trigger.At::new),
                counts.map(Trigger.AfterPackets::new),
                Combinators.combine(counts, verb.optional()).as(Trigger.AfterCalls::new));
        Arbitrary<Action> actions = Arbitraries.oneOf(
                Arbitraries.of(new DeviceFault.Fatal(ADAPTER), new GarbleFile("node1", "/sys/x")),
                Combinators.combine(verb, Arbitraries.integers().greaterOrEqual(0), Arbitraries.of(Errno.class))
                        .as((call, nth, errno) -> new DeviceFault.FailCall(ADAPTER, call, nth, errno)),
                Combinators.combine(Arbitraries.of(DeviceFaults.Queue.class), count, Arbitraries.of(WcStatus.class))
                        .as((queue, nth, status) -> new DeviceFault.FailRequest(ADAPTER, queue, nth, status)),
                Combinators.combine(Arbitraries.of(DeviceFault.Exhaust.Resource.class), length)
                        .as((resource, time) -> new DeviceFault.Exhaust(ADAPTER, resource, time)),
                Combinators.combine(Arbitraries.integers().between(0, 1_000_000), length)
                        .as((share, time) -> new LinkFault.Loss(PORT, share, time)),
                count.map(packets -> new LinkFault.Drop(PORT, packets)),
                Combinators.combine(counts, length).as((nanos, time) -> new LinkFault.Delay(PORT, nanos, time)));
        return Combinators.combine(triggers, actions).as(Event::new);
    }

    @Property(seed = "1")
    void anEventReadsBackAsItPrints(@ForAll("events") Event event) {
        assertThat(Event.parse(event.toString())).isEqualTo(event);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FAIL 2 IBV_REG_MR ON n/a WITH enomem                | fail 2nd reg_mr on n/a with ENOMEM
            complete 13rd Send on n/a with IBV_WC_RETRY_EXC_ERR | complete 13th send on n/a with RETRY_EXC_ERR
            after 1 ibv_post_send calls link loss s/1 0.50%     | after 1 post_send call link loss s/1 0.5%
            """)
    void takesOtherSpellings(String written, String printed) {
        assertThat(Event.parse(written)).hasToString(printed);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            fail 1st regmr on n/a with ENOMEM     | did you mean 'reg_mr'?
            fail 0th reg_mr on n/a with ENOMEM    | outside 1 to
            fail 1st close_device on n/a with EIO | cannot fail
            complete 1st send on n/a with SUCCESS | unknown status
            link loss s/1 101%                    | not a percentage
            link loss s/1 0.1                     | not a percentage
            link delay s/1 1ms for                | a duration is missing
            at 2s..1s link down s/1               | from the smaller value
            after 3                               | is missing at the end
            """)
    void namesTheMistake(String written, String complaint) {
        assertThatThrownBy(() -> Event.parse(written))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(complaint);
    }
}
