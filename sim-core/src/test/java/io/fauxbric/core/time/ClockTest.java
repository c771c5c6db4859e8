package io.fauxbric.core.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class ClockTest {
    @Property(seed = "1", tries = 200)
    void timersRunAtTheirOwnMomentsInOrder(@ForAll @Size(max = 30) List<@IntRange(max = 20) Integer> delays) {
        Clock clock = Clock.virtual();
        List<Integer> ran = new ArrayList<>();
        for (int i = 0; i < delays.size(); i++) {
            int index = i;
            clock.schedule(delays.get(i), () -> {
                assertThat(clock.nanos()).isEqualTo((long) delays.get(index));
                ran.add(index);
            });
            clock.schedule(delays.get(i), () -> ran.add(-1)).cancel();
        }
        clock.advance(Duration.ofNanos(10));
        assertThat(ran)
                .isEqualTo(IntStream.range(0, delays.size())
                        .boxed()
                        .filter(i -> delays.get(i) <= 10)
                        .sorted(Comparator.comparing(delays::get))
                        .toList());
        assertThat(clock.nanos()).isEqualTo(10);
    }
}
