package example;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.checks.getinfo.GetinfoCheck;
import io.fauxbric.checks.getinfo.Report;
import io.fauxbric.checks.getinfo.driver.Libfabric;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.laws.Law;
import io.fauxbric.checks.getinfo.models.GniModels;
import io.fauxbric.checks.getinfo.models.Model;
import io.fauxbric.testkit.jqwik.Hints;
import java.io.IOException;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;

class GetinfoTest {
    private final Model gni = GniModels.corrected();

    @Test
    void theVerbsProviderKeepsTheOrderThatIsAskedFor() throws IOException {
        try (Libfabric verbs =
                Libfabric.loader().scenario("pair").provider("verbs").load()) {
            Report report = GetinfoCheck.of(verbs).tries(500).run();

            assertThat(report.coverage().timesExercised(Law.ORDERING)).isPositive();
            assertThat(report.findings()).noneMatch(finding -> finding.key().law() == Law.ORDERING);
        }
    }

    @Property(seed = "1")
    void aQueueIsAsLongAsAsked(@ForAll("hints") Info hints) {
        assertThat(gni.call(Query.of(gni.version(), hints)).entries())
                .allMatch(entry -> entry.get(Field.TX_SIZE) >= hints.get(Field.TX_SIZE));
    }

    @Provide
    Arbitrary<Info> hints() {
        return Hints.near(gni);
    }
}
