package io.fauxbric.checks.getinfo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fauxbric.checks.getinfo.driver.Libfabric;
import io.fauxbric.checks.getinfo.hints.Generator;
import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.laws.Law;
import io.fauxbric.checks.getinfo.models.GniModels;
import io.fauxbric.checks.getinfo.models.Model;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ModelsTest {
    private static final Map<String, Report> REPORTS = Map.of(
            "1.2.0", GetinfoCheck.of(GniModels.release120()).tries(2000).run(),
            "2e6322f44",
                    GetinfoCheck.of(GniModels.commit2e6322f44()).tries(2000).run());

    /** Each was later fixed in libfabric, by the commit in the first column. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            a479f104a | 1.2.0     | PROGRESS      | domain_attr.data_progress | hints \\{domain_attr.data_progress = FI_PROGRESS_\\w+}
            4e0729c90 | 1.2.0     | CAPS_MET      | caps                      | hints \\{}
            e251cda55 | 2e6322f44 | MR_MODE_NAMED | domain_attr.mr_mode       | hints \\{}
            addbc1ac9 | 2e6322f44 | CAPS_MET      | caps                      | hints NULL
            d8f424162 | 1.2.0     | EXACT_FIELDS  | addr_format               | hints \\{addr_format = \\w+}
            d8f424162 | 2e6322f44 | EXACT_FIELDS  | addr_format               | hints \\{addr_format = \\w+}
            """)
    void findsAndShrinksAHistoricBug(String fix, String revision, Law law, String field, String smallest) {
        Report report = REPORTS.get(revision);

        assertThat(report.finding(law, field).orElseThrow().query().toString())
                .as(fix)
                .matches("API 1\\.\\d, " + smallest);
        assertThat(report.exitStatus()).isEqualTo(1);
    }

    @Test
    void aBugThatWasFixedBetweenTheRevisionsIsGone() {
        assertThat(REPORTS.get("2e6322f44").finding(Law.PROGRESS, "domain_attr.data_progress"))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 1, 2})
    void theCorrectedModelKeepsEveryLaw(long seed) {
        Report report = GetinfoCheck.of(GniModels.corrected()).seed(seed).run();

        report.assertPassed();
        assertThat(report.findings()).isEmpty();
        assertThat(Arrays.stream(Law.values()).filter(law -> report.coverage().timesExercised(law) == 0))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"FAUXBRIC_GNI_1_2_0", "FAUXBRIC_GNI_2E6322F44"})
    void aModelAnswersAsTheRealCodeOfItsRevision(String variable) throws IOException {
        String library = System.getenv(variable);
        assumeTrue(library != null, variable + " does not name a build of that revision");
        Model model = variable.endsWith("1_2_0") ? GniModels.release120() : GniModels.commit2e6322f44();
        Generator generator =
                new Generator(model, model.call(Query.of(model.version(), null)).entries(), 0);
        List<Query> queries =
                IntStream.range(0, 100_000).mapToObj(generator::query).toList();

        try (Libfabric real = Libfabric.loader().library(Path.of(library)).load()) {
            List<Answer> answers = real.callAll(queries);

            assertThat(real.version()).isEqualTo(model.version());
            for (int i = 0; i < queries.size(); i++) {
                assertThat(model.call(queries.get(i))).as("%s", queries.get(i)).isEqualTo(answers.get(i));
            }
            assertThat(answers.stream()
                            .filter(answer -> !answer.entries().isEmpty())
                            .count())
                    .isBetween(50_000L, 95_000L);
        }
    }
}
