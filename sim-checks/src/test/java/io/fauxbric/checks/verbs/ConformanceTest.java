package io.fauxbric.checks.verbs;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.checks.verbs.bench.Judge;
import io.fauxbric.checks.verbs.bench.Target;
import io.fauxbric.checks.verbs.suite.Case;
import io.fauxbric.core.catalogue.Catalogue;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConformanceTest {
    static Stream<Arguments> casesOnBothLinkLayers() {
        return Stream.of("infiniband", "ethernet")
                .flatMap(layer -> Case.all().stream().map(each -> Arguments.of(each, layer)));
    }

    @ParameterizedTest
    @MethodSource("casesOnBothLinkLayers")
    void theModelDoesAsTheCaseExpects(Case each, String linkLayer) {
        Target model = Twin.of(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER).with("link_layer", linkLayer));

        Case.Result result = each.run(model, new Judge(List.of()));

        assertThat(result.difference()).as(each.source()).isEmpty();
        result.skipped().ifPresent(reason -> assertThat(reason).contains("RoCE"));
    }

    @Test
    void casesHaveNamesOfTheirOwn() {
        assertThat(Case.all()).extracting(Case::name).doesNotHaveDuplicates();
    }
}
