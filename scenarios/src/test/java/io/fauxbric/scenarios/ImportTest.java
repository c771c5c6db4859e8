package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ImportTest {
    static List<String> samples() {
        return Samples.WHOLE;
    }

    private static String imported(String... samples) {
        Draft draft = Samples.draft(Arrays.stream(samples).map(Samples::text).toArray(String[]::new));
        return ScenarioWriter.write(draft.finish("a"), draft.evidence());
    }

    @ParameterizedTest
    @MethodSource("samples")
    void anImportLoadsBackToTheSameCluster(String sample) {
        assertThat(Samples.read(imported(sample))).isEqualTo(Samples.load(sample));
    }

    @Test
    void mergedFilesLoadBackToo() {
        String[] samples = {
            "ibnetdiscover.txt", "ibroute.txt", "hwloc.xml", "ibstat.txt", "ibqueryerrors.txt", "show_gids.txt"
        };

        assertThat(Samples.read(imported(samples))).isEqualTo(Samples.load(samples));
    }

    @Test
    void writesWhatWasRecordedAndMarksTheRest() {
        assertThat(imported("ibstatus.txt"))
                .contains("name: mlx5_0", "state: active", "lid: 4", "sm_lid: 9", "assumed: [model, node_guid");
        assertThat(imported("topology.conf")).contains("low1/4 top/1 assumed");
    }
}
