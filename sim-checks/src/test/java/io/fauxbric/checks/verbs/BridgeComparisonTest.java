package io.fauxbric.checks.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fauxbric.checks.libibverbs.Libibverbs;
import io.fauxbric.checks.verbs.suite.Case;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** Covers the libibverbs binding too, since the second JVM reaches the model through it. */
class BridgeComparisonTest {
    @Test
    @Timeout(300)
    void theModelThroughTheBridgeAgreesWithTheModelInProcess() throws Exception {
        assumeTrue(Libibverbs.load().isPresent(), "libibverbs is not installed");
        VerbsResult result = VerbsCheck.throughBridge(new Plan(1, OptionalInt.empty(), Optional.of(""), 0, 0, 40));
        String report = String.join("\n", result.lines());
        assertThat(result.passed()).as(report).isTrue();
        assertThat(report).contains("Suite on mlx5_0: " + Case.all().size() + " cases", "2000  operations compared");
    }
}
