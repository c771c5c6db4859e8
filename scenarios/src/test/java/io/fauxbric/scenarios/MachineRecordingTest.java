package io.fauxbric.scenarios;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.event.Event;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every later release must read the fixture as this one does. */
class MachineRecordingTest {
    @TempDir
    Path folder;

    /** The fixture is an archive in text, so that it can be read in a review. */
    private Scenario load(UnaryOperator<String> change) throws IOException {
        try (InputStream in = Objects.requireNonNull(getClass().getResourceAsStream("recording-1.ttar"))) {
            return Scenarios.load(Files.writeString(
                    folder.resolve("recording"), change.apply(new String(in.readAllBytes(), StandardCharsets.UTF_8))));
        }
    }

    @Test
    void versionOneLoads() throws IOException {
        Scenario scenario = load(text -> text);
        assertThat(scenario.cluster()
                        .nodes()
                        .getFirst()
                        .adapters()
                        .getFirst()
                        .model()
                        .get(Attributes.MAX_QP))
                .isEqualTo(4242);
        assertThat(scenario.events())
                .map(Event::toString)
                .containsExactly(
                        "sysfs cn7 /sys/class/infiniband/mlx5_0/ports/1/counters/symbol_error fails EINVAL",
                        "sysfs cn7 /sys/class/infiniband/mlx5_0/hw_rev missing",
                        "sysfs cn7 /sys/class/infiniband/mlx5_0/board_id missing",
                        "at 1s link down cn7/mlx5_0/1",
                        "at 3s link up cn7/mlx5_0/1",
                        "at 3s link degrade cn7/mlx5_0/1 to 1xHDR",
                        "at 4s link down cn7/mlx5_0/1",
                        "at 4s link up cn7/mlx5_0/1",
                        "at 4s counter add cn7/mlx5_0/1 link_downed 2");
        assertThat(scenario.unplaced()).singleElement().asString().contains("link_downed of cn7/mlx5_0/1 was reset");
    }

    @Test
    void aNewerVersionIsRefused() {
        assertThatThrownBy(() -> load(text -> text.replace("version 1", "version 2")))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("newer");
    }
}
