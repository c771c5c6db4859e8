package io.fauxbric.verbs.device;

import static io.fauxbric.verbs.QpState.ERROR;
import static io.fauxbric.verbs.QpState.RESET;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Every transition with every bit of the mask, against {@code qp_state_table} in Linux's {@code verbs.c}. */
class StateTableTest {
    /** {@code enum ib_qp_attr_mask}, lowest bit first. */
    private static final List<String> BITS = List.of(("state cur_state sqd_notify access pkey port qkey av mtu timeout"
                    + " retry rnr_retry rq_psn rd_atomic alt_path rnr_timer sq_psn dest_rd_atomic migration cap dest_qp")
            .split(" "));

    /** Types, transitions, the required attributes and the optional ones. */
    private static final String TABLE = """
            UD    | RESET>INIT | pkey port qkey |
            UC RC | RESET>INIT | pkey port access |
            UD    | INIT>INIT | | pkey port qkey
            UC RC | INIT>INIT | | pkey port access
            UD    | INIT>RTR | | pkey qkey
            UC    | INIT>RTR | av mtu dest_qp rq_psn | alt_path access pkey
            RC    | INIT>RTR | av mtu dest_qp rq_psn dest_rd_atomic rnr_timer | alt_path access pkey
            UD    | RTR>RTS | sq_psn | cur_state qkey
            UC    | RTR>RTS | sq_psn | cur_state alt_path access migration
            RC    | RTR>RTS | sq_psn timeout retry rnr_retry rd_atomic | cur_state alt_path access migration rnr_timer
            UD    | RTS>RTS SQD>RTS SQE>RTS | | cur_state qkey
            UC    | RTS>RTS SQD>RTS | | cur_state alt_path access migration
            RC    | RTS>RTS SQD>RTS | | cur_state alt_path access migration rnr_timer
            UC    | SQE>RTS | | cur_state access
            UD UC RC | RTS>SQD | | sqd_notify
            UD    | SQD>SQD | | pkey qkey
            UC    | SQD>SQD | | av alt_path access pkey migration
            RC    | SQD>SQD | | av alt_path access pkey migration port timeout retry rnr_retry rd_atomic dest_rd_atomic rnr_timer
            """;

    private record Row(int required, int optional) {}

    @ParameterizedTest
    @EnumSource
    void aTransitionTakesExactlyWhatLinuxLetsIt(QpType type) {
        for (QpState from : QpState.values()) {
            // An RC queue pair never gets to SQE.
            for (QpState to : type == QpType.RC && from == QpState.SQE ? new QpState[0] : QpState.values()) {
                Optional<Row> row = row(type, from, to);
                int required = row.map(Row::required).orElse(0);
                assertThat(isTaken(type, from, to, required))
                        .as("%s to %s", from, to)
                        .isEqualTo(row.isPresent());
                row.ifPresent(known -> IntStream.range(1, BITS.size())
                        .forEach(bit -> assertThat(isTaken(type, from, to, required ^ (1 << bit)))
                                .as("%s to %s, with %s changed", from, to, BITS.get(bit))
                                .isEqualTo((known.optional & (1 << bit)) != 0)));
            }
        }
    }

    @Test
    void aRefusalNamesTheAttributes() {
        assertThatThrownBy(() -> QpRules.checkTransition(QpType.UC, QpState.INIT, QpState.RTR, mask("mtu dest_qp")))
                .hasMessageEndingWith("needs RQ_PSN, an address");
        assertThatThrownBy(() -> QpRules.checkTransition(QpType.UC, QpState.RTS, QpState.RTS, mask("qkey")))
                .hasMessageEndingWith("does not take QKEY");
    }

    private static Optional<Row> row(QpType type, QpState from, QpState to) {
        if (to == RESET || (to == ERROR && from != RESET)) {
            return Optional.of(new Row(0, 0));
        }
        return TABLE.lines()
                .map(line -> line.split("\\|", -1))
                .filter(cells -> cells[0].contains(type.name()) && cells[1].contains(from + ">" + to))
                .map(cells -> new Row(mask(cells[2]), mask(cells[3])))
                .findFirst();
    }

    private static int mask(String names) {
        return Stream.of(names.split(" "))
                .filter(name -> !name.isEmpty())
                .mapToInt(name -> 1 << BITS.indexOf(name))
                .sum();
    }

    private static boolean isTaken(QpType type, QpState from, QpState to, int mask) {
        try {
            QpRules.checkTransition(type, from, to, mask | mask("state"));
            return true;
        } catch (ErrnoException _) {
            return false;
        }
    }
}
