package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.InputException;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostRangeTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            login               | login
            node[1-3]           | node1 node2 node3
            node[9-11]          | node9 node10 node11
            node[08-10,001]     | node08 node09 node10 node001
            r[1-2]n[1-2], login | r1n1 r1n2 r2n1 r2n2 login
            leaf1/[1, 3]        | leaf1/1 leaf1/3
            """)
    void expandsAsSlurmDoes(String range, String names) {
        assertThat(String.join(" ", HostRange.expand(range))).isEqualTo(names);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            node[1-3               | brackets do not pair up
            node[[1]]              | brackets do not pair up
            node[3-1]              | runs backwards
            node[a-c]              | not a number or a range
            node[1-999999999]      | at most 65534 names
            a[1-60000]b[1-60000]   | at most 65534 names
            a[1-60000],b[1-60000]  | at most 65534 names
            """)
    void refuses(String range, String message) {
        assertThatThrownBy(() -> HostRange.expand(range))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }

    @Property(seed = "1", tries = 200)
    void padsToTheWidthOfTheFirstNumber(
            @ForAll @IntRange(max = 2000) int first,
            @ForAll @IntRange(max = 150) int more,
            @ForAll @IntRange(min = 1, max = 6) int width) {
        String number = "%0" + width + "d";
        assertThat(HostRange.expand(String.format("n[" + number + "-%d]", first, first + more)))
                .isEqualTo(IntStream.rangeClosed(first, first + more)
                        .mapToObj(i -> String.format("n" + number, i))
                        .toList());
    }
}
