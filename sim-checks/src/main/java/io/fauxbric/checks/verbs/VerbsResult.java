package io.fauxbric.checks.verbs;

import java.io.Serializable;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a comparison found. The components are the fields of {@code check verbs --json}.
 *
 * @param passed whether every difference was explained
 * @param departures the known departures that were met
 */
public record VerbsResult(
        boolean passed,
        Device device,
        List<Suite> suites,
        @Nullable Sequenced sequences,
        List<Known> departures) implements Serializable {
    /** The other side, which is the model again if it was reached through the bridge. */
    public record Device(String name, int port, String transport, int mtu, int gidIndex, boolean throughBridge)
            implements Serializable {}

    public record Suite(String device, List<CaseResult> cases) implements Serializable {}

    public enum Standing {
        PASS,
        EXPLAINED,
        SKIPPED,
        FAIL
    }

    /** Its {@code why} is the source of a broken rule, the reason for skipping, or the departures that explain it. */
    public record CaseResult(
            String name,
            Standing standing,
            String why,
            @Nullable Facts facts) implements Serializable {}

    public record Facts(List<String> expected, List<String> found) implements Serializable {}

    public record Sequenced(
            long seed,
            int run,
            int compared,
            int whole,
            int waitedOut,
            int unrepeated,
            int differing,
            Map<String, Integer> operations,
            Map<String, Integer> outcomes,
            List<Explained> explained,
            List<Differing> differences)
            implements Serializable {}

    public record Explained(String departure, int operations, int cutShort) implements Serializable {}

    public record Differing(int sequence, String setup, List<String> operations, Facts facts) implements Serializable {}

    public record Known(String name, String reason, String source) implements Serializable {}

    public List<String> lines() {
        return new TextReport(this).lines();
    }
}
