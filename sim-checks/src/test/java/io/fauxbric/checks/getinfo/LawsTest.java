package io.fauxbric.checks.getinfo;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Part;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.laws.Law;
import io.fauxbric.checks.getinfo.models.GniModels;
import io.fauxbric.checks.getinfo.models.Model;
import java.net.InetAddress;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.LongUnaryOperator;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each law catches a fault that is planted in the corrected model. */
class LawsTest {
    private static final Model CORRECT = GniModels.corrected();

    static Stream<Arguments> faults() {
        return Stream.of(
                fault(
                        "outcome status",
                        query -> query.asked().isSet(Field.TX_TCLASS) ? Answer.failure(22) : CORRECT.call(query)),
                fault(
                        "outcome tx_attr.size/crash",
                        query -> query.asked().get(Field.TX_SIZE) > 500
                                ? Answer.of(List.of(List.<Info>of().getFirst()))
                                : CORRECT.call(query)),
                fault("soundness tx_attr.op_flags", giving(Field.TX_OP_FLAGS, _ -> 0)),
                fault(
                        "wildcards ep_attr.type",
                        query -> query.asked().isSet(Field.EP_TYPE)
                                ? CORRECT.call(query)
                                : Answer.of(CORRECT.call(query).entries().stream()
                                        .limit(1)
                                        .toList())),
                fault("sizes rx_attr.size", ignoring(Field.RX_SIZE)),
                fault(
                        "honest-sizes tx_attr.iov_limit",
                        query -> each(
                                ignoring(Field.TX_IOV_LIMIT).apply(query),
                                entry -> entry.with(
                                        Field.TX_IOV_LIMIT,
                                        Math.max(1, query.asked().get(Field.TX_IOV_LIMIT))))),
                fault(
                        "monotonicity tx_attr.size",
                        query -> query.asked().get(Field.TX_SIZE) == 250 ? Answer.NO_DATA : CORRECT.call(query)),
                fault("feedback tx_attr.inject_size", giving(Field.INJECT_SIZE, _ -> 128)),
                fault("caps-met caps", giving(Field.CAPS, caps -> caps & ~Fi.TAGGED)),
                fault("primary-caps caps", giving(Field.CAPS, caps -> caps | Fi.TAGGED)),
                fault("modifiers caps", giving(Field.CAPS, caps -> caps | Fi.RECV | Fi.SEND)),
                fault("secondary-caps caps", giving(Field.CAPS, caps -> caps & ~Fi.SOURCE)),
                fault("context-caps tx_attr.caps", giving(Field.TX_CAPS, caps -> caps | Fi.RMA)),
                fault("mode mode", giving(Field.MODE, _ -> Fi.CONTEXT)),
                fault(
                        "mode mode/unused",
                        query -> giving(Field.MODE, _ -> query.asked().get(Field.MODE))
                                .apply(query)),
                fault("ordering tx_attr.msg_order", ignoring(Field.TX_MSG_ORDER)),
                fault("threading domain_attr.threading", giving(Field.THREADING, _ -> Fi.THREAD_ENDPOINT)),
                fault("progress domain_attr.control_progress", giving(Field.CONTROL_PROGRESS, _ -> Fi.PROGRESS_MANUAL)),
                fault("mr-mode domain_attr.mr_mode", ignoring(Field.MR_MODE)),
                fault("mr-mode-named domain_attr.mr_mode", giving(Field.MR_MODE, _ -> 0)),
                fault("exact-fields domain_attr.name", ignoring(Field.DOMAIN_NAME)),
                fault("contexts ep_attr.tx_ctx_cnt", giving(Field.EP_TX_CTX_CNT, _ -> 0)),
                fault("tag-format ep_attr.mem_tag_format", giving(Field.MEM_TAG_FORMAT, format -> format >>> 1)),
                fault("addresses dest_addr", query -> CORRECT.call(query.withTarget(null, null, 0))),
                fault(
                        "addresses src_addr/not-ignored",
                        query -> query.asked().isSet(Field.SRC_ADDR) ? Answer.NO_DATA : CORRECT.call(query)),
                fault(
                        "safety hints/crash",
                        query -> CORRECT.call(query.withHints(Objects.requireNonNull(query.hints())))),
                fault(
                        "safety threads",
                        query -> Thread.currentThread().getName().startsWith("pool")
                                ? Answer.NO_DATA
                                : CORRECT.call(query)),
                fault(
                        "hygiene ep_attr/crash",
                        query -> query.asked().nullParts().contains(Part.EP_ATTR)
                                ? new Answer.Died(false, "crashed")
                                : CORRECT.call(query)));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("faults")
    void findsAndShrinks(String key, Function<Query, Answer> faulty) {
        Report report = GetinfoCheck.of(Model.of("gni", CORRECT.version(), CORRECT.nodes(), faulty))
                .tries(3000)
                .run();

        assertThat(report.findings()).as(report.text()).anySatisfy(finding -> {
            assertThat(finding.key()).hasToString("gni " + key);
            assertThat(finding.query().asked().fields()).hasSizeLessThanOrEqualTo(2);
        });
    }

    @Test
    void findsTheFaultsOfACore() {
        GetInfo careless = new Forwarding(query -> {
            List<Info> entries =
                    CORRECT.call(query.withVersion(Fi.version(1, 5))).entries();
            return Answer.of(query.hasFlag(Fi.PROV_ATTR_ONLY) ? Collections.nCopies(2, entries.getFirst()) : entries);
        });

        assertThat(GetinfoCheck.of(careless).tries(100).run().findings().stream()
                        .map(finding -> finding.key().toString()))
                .contains(
                        "gni version status",
                        "gni version fabric_attr.api_version",
                        "gni provider-query fabric_attr.prov_name");
    }

    @Test
    void aSizeShrinksToJustPastTheLimit() {
        Report report = GetinfoCheck.of(Model.of("gni", CORRECT.version(), List.of(), ignoring(Field.RX_SIZE)))
                .tries(1000)
                .run();

        assertThat(report.finding(Law.SIZES, "rx_attr.size")
                        .orElseThrow()
                        .query()
                        .hints())
                .isEqualTo(Info.EMPTY.with(Field.RX_SIZE, 501));
    }

    private record Forwarding(Function<Query, Answer> function) implements GetInfo {
        @Override
        public Answer call(Query query) {
            return function.apply(query);
        }

        @Override
        public int version() {
            return CORRECT.version();
        }

        @Override
        public String description() {
            return "a careless core";
        }

        @Override
        public Optional<String> provider() {
            return CORRECT.provider();
        }

        @Override
        public List<InetAddress> nodes() {
            return List.of();
        }

        @Override
        public List<Answer> callAtOnce(Query query, int threads, int rounds) {
            return List.of(call(query));
        }
    }

    private static Arguments fault(String key, Function<Query, Answer> faulty) {
        return Arguments.of(key, faulty);
    }

    private static Function<Query, Answer> ignoring(Field field) {
        return query -> CORRECT.call(
                query.hints() == null ? query : query.withHints(query.asked().without(field)));
    }

    private static Function<Query, Answer> giving(Field field, LongUnaryOperator change) {
        return query -> each(CORRECT.call(query), entry -> entry.with(field, change.applyAsLong(entry.get(field))));
    }

    private static Answer each(Answer answer, UnaryOperator<Info> change) {
        return Answer.of(answer.entries().stream().map(change).toList());
    }
}
