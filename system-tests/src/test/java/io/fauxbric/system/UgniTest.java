package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.bridge.ugni.Sdk;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Our own uGNI program, built as a user's is, with one process on each of two nodes. */
class UgniTest {
    @BeforeAll
    static void build(@TempDir Path sdk) throws IOException {
        Sdk.write(sdk);
        ProcessBuilder flags = new ProcessBuilder("pkg-config", "--cflags", "--libs", "cray-ugni", "cray-pmi");
        flags.environment().put("PKG_CONFIG_PATH", sdk.resolve("lib/pkgconfig").toString());
        Programs.build("ugni_pair", (Shell.run(flags).quietOut() + " -pthread").split("\\s+", -1));
        assertThatThrownBy(() -> Sdk.write(sdk))
                .isInstanceOf(InputException.class)
                .hasMessageContaining("is there already");
    }

    private static String play(String model, String name, String... events) {
        try (Shell shell = new Shell(Scenarios.load("pair:" + model).cluster())) {
            Arrays.stream(events).forEach(shell::apply);
            return shell.run("ugni_pair " + name).quietOut();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"aries", "gemini"})
    void aPostIsTriedAgainAfterRecoverableErrorsUpToALimit(String model) {
        assertThat(play(model, "retry")).isEqualTo("GNI_RC_SUCCESS after 1\narrived 1234\n");
        assertThat(play(
                        model,
                        "retry",
                        "complete 1st send on node1/kgni0 with RETRY_EXC_ERR",
                        "complete 2nd send on node1/kgni0 with RETRY_EXC_ERR"))
                .isEqualTo("GNI_RC_SUCCESS after 3\narrived 1234\n");
        assertThat(play(model, "retry", "complete 1st send on node1/kgni0 with FATAL_ERR"))
                .isEqualTo("GNI_RC_TRANSACTION_ERROR after 1\narrived 0\n");
        assertThat(play(model, "retry", "after 1 post_send calls link down node1/kgni0/1"))
                .isEqualTo("GNI_RC_TRANSACTION_ERROR after 16\narrived 0\n");
    }

    /** The program checks these by itself. */
    @ParameterizedTest
    @ValueSource(strings = {"isolation", "credits", "overrun", "reordering", "codes", "cancellation", "killing"})
    void bothGenerationsKeepTheRule(String name) {
        assertThat(Catalogue.CRAY_ADAPTERS)
                .allSatisfy(model -> assertThat(play(model, name)).isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"aries, SUCCESS", "gemini, ALIGNMENT_ERROR"})
    void onlyGeminiWantsTheLocalAddressOfAGetAligned(String model, String local) {
        assertThat(play(model, "misalignment").lines())
                .containsExactly("GNI_RC_ALIGNMENT_ERROR", "GNI_RC_ALIGNMENT_ERROR", "GNI_RC_" + local);
    }

    @ParameterizedTest
    @ValueSource(strings = {"calls", "contest"})
    void pollsNeedFewCallsAndGiveEachEventOnce(String name) {
        assertThat(play("aries", name)).isEmpty();
    }

    @Test
    void aNodeHasCraysFilesAndNoVerbsDevice() {
        try (Shell shell = new Shell(Scenarios.load("torus:2x2x2:gemini").cluster())) {
            assertThat(shell.run(
                                    "export FAUXBRIC_NODE=node6; cat /proc/cray_xt/*; ls /sys/class/gni; ls /sys/class/infiniband; cat /sys/class/net/ipogif0/address;"
                                            + " grep $(getent hosts node2 | cut -d' ' -f1)' ' /proc/net/arp | tr -s ' '")
                            .quietOut()
                            .lines())
                    .containsExactly(
                            "c0-0c0s0n3",
                            "5",
                            "kgni0",
                            "00:01:01:00:00:05",
                            "198.19.0.2 0x1 0x6 00:01:01:00:00:01 * ipogif0");
        }
    }

    @Test
    void aPutCrossesTheta() {
        ClusterSpec theta = Scenarios.load(Recordings.require("cray/theta-aries-interconnect.txt"))
                .cluster();
        assertThat(theta.switches()).hasSize(864);
        assertThat(theta.cables()).hasSize(3456 + (12960 + 12960 + 3456) / 2);
        try (Shell shell = new Shell(theta)) {
            assertThat(shell.run("PEER=nid03455 ugni_pair retry").quietOut())
                    .isEqualTo("GNI_RC_SUCCESS after 1\narrived 1234\n");
        }
    }
}
