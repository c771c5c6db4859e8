package io.fauxbric.testkit;

import io.fauxbric.core.event.Event;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.scenarios.Scenario;
import io.fauxbric.scenarios.ScenarioWriter;
import io.fauxbric.scenarios.Scenarios;
import io.fauxbric.verbs.Freedom;
import io.fauxbric.verbs.Rule;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A cluster to start: a scenario, a seed and events. Immutable. It prints as a scenario file that {@code fauxbric run} takes. */
public final class ClusterPlan {
    /** The system property that gives the seed of every plan that sets none. */
    public static final String SEED_PROPERTY = "fauxbric.seed";

    /** A test's body. */
    public interface Body {
        void run(TestCluster cluster) throws Exception;
    }

    private final ClusterSpec spec;
    private final List<String> sources;
    private final List<Event> events;
    private final List<Event> possibleEvents;
    private final int eventsInSources;
    private final long seed;
    private final Scrutiny scrutiny;

    private ClusterPlan(
            ClusterSpec spec,
            List<String> sources,
            List<Event> events,
            List<Event> possibleEvents,
            int eventsInSources,
            long seed,
            Scrutiny scrutiny) {
        this.spec = spec;
        this.sources = sources;
        this.events = events;
        this.possibleEvents = possibleEvents;
        this.eventsInSources = eventsInSources;
        this.seed = seed;
        this.scrutiny = scrutiny;
    }

    /** What {@code fauxbric run -s} takes: built-in names, scenario files and recordings, joined. With none, {@code pair}. */
    public static ClusterPlan of(String... sources) {
        List<String> named = sources.length == 0 ? List.of(Scenarios.DEFAULT) : List.of(sources);
        return of(Scenarios.load(named), named);
    }

    /** A scenario file or a recording, on any file system. */
    public static ClusterPlan of(Path file) {
        return of(Scenarios.load(file), List.of(file.toString()));
    }

    public static ClusterPlan of(ClusterSpec spec) {
        return of(new Scenario(spec, List.of()), List.of());
    }

    /** The text of a scenario file. */
    public static ClusterPlan parse(String yaml) {
        return of(Scenarios.parse(yaml, "scenario"), List.of());
    }

    private static ClusterPlan of(Scenario scenario, List<String> sources) {
        scenario.unplaced().forEach(message -> System.err.println("fauxbric: " + message));
        long seed = Long.parseLong(System.getProperty(SEED_PROPERTY, "0"));
        return new ClusterPlan(
                scenario.cluster(),
                sources,
                scenario.events(),
                List.of(),
                scenario.events().size(),
                seed,
                Scrutiny.NONE);
    }

    public ClusterPlan withSeed(long other) {
        return new ClusterPlan(spec, sources, events, possibleEvents, eventsInSources, other, scrutiny);
    }

    /** Adds events, each of which must fire before the cluster is closed. */
    public ClusterPlan withEvents(String... more) {
        List<Event> all = Stream.concat(events.stream(), Arrays.stream(more).map(Event::parse))
                .toList();
        return new ClusterPlan(spec, sources, all, possibleEvents, eventsInSources, seed, scrutiny);
    }

    /** Adds events that need not fire, as generated ones may not. */
    public ClusterPlan withPossibleEvents(List<Event> more) {
        List<Event> all = Stream.concat(possibleEvents.stream(), more.stream()).toList();
        return new ClusterPlan(spec, sources, events, all, eventsInSources, seed, scrutiny);
    }

    /** As {@code --strict}: closing the cluster fails if one of these rules, such as {@link Rule#all}, has been broken. */
    public ClusterPlan withStrict(Set<Rule> rules) {
        return with(new Scrutiny(rules, scrutiny.freedoms()));
    }

    /** As {@code --chaos}: its adapters take these freedoms, such as {@link Freedom#all}, as the seed decides. */
    public ClusterPlan withChaos(Set<Freedom> freedoms) {
        return with(new Scrutiny(scrutiny.rules(), freedoms));
    }

    private ClusterPlan with(Scrutiny other) {
        return new ClusterPlan(spec, sources, events, possibleEvents, eventsInSources, seed, other);
    }

    Scrutiny scrutiny() {
        return scrutiny;
    }

    public ClusterSpec spec() {
        return spec;
    }

    public long seed() {
        return seed;
    }

    /** Its events of both kinds. */
    public List<Event> events() {
        return Stream.concat(events.stream(), possibleEvents.stream()).toList();
    }

    List<Event> possibleEvents() {
        return possibleEvents;
    }

    /** Starts a fresh cluster, which the caller closes. */
    public TestCluster start() {
        return new TestCluster(this);
    }

    /** Runs a test on a fresh cluster, and adds the cluster's {@linkplain TestCluster#report report} to its failure. */
    public void run(Body body) throws Exception {
        try (TestCluster cluster = start()) {
            try {
                body.run(cluster);
            } catch (Exception | AssertionError failure) {
                cluster.explain(failure, "");
                throw failure;
            }
        }
    }

    /** How to get the same cluster from a shell. */
    String commandLine() {
        String seeded = "fauxbric run --seed " + seed + scrutiny.options();
        if (sources.isEmpty()) {
            return seeded + " -s cluster.yaml -- COMMAND, where cluster.yaml is:\n"
                    + toString().indent(4).stripTrailing();
        }
        return seeded
                + sources.stream().map(source -> " -s " + Words.quote(source)).collect(Collectors.joining())
                + events().stream()
                        .skip(eventsInSources)
                        .map(event -> " --event " + Words.quote(event.toString()))
                        .collect(Collectors.joining())
                + " -- COMMAND";
    }

    @Override
    public String toString() {
        return (seed == 0 ? "" : "# Run with --seed " + seed + "\n")
                + ScenarioWriter.write(new Scenario(spec, events()));
    }
}
