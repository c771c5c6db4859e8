package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.testkit.ClusterPlan;
import io.fauxbric.testkit.Outcome;
import io.fauxbric.testkit.Program;
import io.fauxbric.testkit.TestCluster;

/** Runs real programs on a fresh cluster, for one test. */
final class Shell implements AutoCloseable {
    /** How a command ended. */
    record Result(String command, int status, String out, String err) {
        /** Its output, once it is known to have succeeded without a word on standard error. */
        String quietOut() {
            assertThat(err).as("standard error of %s", this).isEmpty();
            return successfulOut();
        }

        String successfulOut() {
            assertThat(status).as("status of %s", this).isZero();
            return out;
        }
    }

    private final TestCluster cluster;

    Shell(ClusterSpec spec) {
        this.cluster = ClusterPlan.of(spec).start();
        // Started at once, so that a test can measure what the idle server holds.
        cluster.bridge();
    }

    static Shell pair() {
        return pair(Catalogue.DEFAULT_ADAPTER);
    }

    static Shell pair(String model) {
        return new Shell(ClusterSpec.pair(Catalogue.adapter(model)));
    }

    Bridge bridge() {
        return cluster.bridge();
    }

    void apply(String event) {
        cluster.apply(event);
    }

    /** Runs a line of {@code sh} on the default node. Our own C programs are on its path once {@link Programs} has built them. */
    Result run(String line) {
        ProcessBuilder builder = new ProcessBuilder("sh", "-c", line);
        builder.environment().merge("PATH", Programs.FOLDER.toString(), (path, ours) -> ours + ":" + path);
        return finish(cluster.node().start(builder));
    }

    /** Runs a process to its end, on the host unless its environment says otherwise. */
    static Result run(ProcessBuilder builder) {
        return finish(Program.start(builder));
    }

    private static Result finish(Program program) {
        try (program) {
            Outcome outcome = program.await();
            return new Result(outcome.command(), outcome.status(), outcome.stdout(), outcome.stderr());
        }
    }

    @Override
    public void close() {
        cluster.close();
    }
}
