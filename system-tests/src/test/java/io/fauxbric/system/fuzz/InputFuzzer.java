package io.fauxbric.system.fuzz;

import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/**
 * {@code InputFuzzer CHECKOUT SCRATCH_FOLDER ROUNDS SEED}. Damaged input must be taken, or refused with an {@link
 * InputException}, within the JVM's heap and {@link #MOST_CPU}. Round N with seed S is round 0 with seed S + N.
 */
public final class InputFuzzer {
    private static final Duration MOST_CPU = Duration.ofSeconds(20);
    private static final int MOST_FRAMES = 8;

    private interface Way {
        void feed(Inputs inputs, Damage damage) throws IOException;
    }

    private record Kind(String name, int weight, Way way) {}

    private static final List<Kind> KINDS = List.of(
            new Kind("files", 50, Inputs::file),
            new Kind("archives", 6, Inputs::archive),
            new Kind("trees", 2, Inputs::tree),
            new Kind("attributes", 12, Inputs::attribute),
            new Kind("events", 20, Inputs::event),
            new Kind("names", 4, Inputs::builtInName),
            new Kind("windows", 6, Inputs::logWindow));

    private final Thread worker = Thread.currentThread();
    private final List<String> input = new CopyOnWriteArrayList<>();
    private final Map<String, Integer> outcomes = new TreeMap<>();
    private final Set<String> faults = new HashSet<>();
    private volatile long seed;
    private volatile long startNanos;

    private InputFuzzer() {}

    public static void main(String[] arguments) throws IOException {
        InputFuzzer fuzzer = new InputFuzzer();
        fuzzer.run(
                Path.of(arguments[0]),
                Path.of(arguments[1]),
                Long.parseLong(arguments[2]),
                Long.parseLong(arguments[3]));
        fuzzer.outcomes.forEach((outcome, count) -> System.out.println(outcome + ": " + count));
        System.exit(fuzzer.faults.isEmpty() ? 0 : 1);
    }

    private void run(Path checkout, Path scratch, long rounds, long first) throws IOException {
        Inputs inputs = new Inputs(checkout, scratch, input::add);
        List<Kind> choices = KINDS.stream()
                .flatMap(kind -> Collections.nCopies(kind.weight, kind).stream())
                .toList();
        var _ = Executors.newSingleThreadScheduledExecutor(
                        Thread.ofPlatform().daemon().factory())
                .scheduleWithFixedDelay(this::watch, 1, 1, TimeUnit.SECONDS);
        for (long round = 0; round < rounds; round++) {
            seed = first + round;
            startNanos = cpuNanos();
            input.clear();
            Damage damage = new Damage(new Random(new SplittableRandom(seed).nextLong()));
            Kind kind = damage.any(choices);
            String outcome = "taken";
            try {
                kind.way.feed(inputs, damage);
            } catch (InputException _) {
                outcome = "refused";
            } catch (RuntimeException | AssertionError | VirtualMachineError fault) {
                outcome = "failed";
                report(
                        Objects.requireNonNullElse(fault instanceof AssertionError ? fault.getCause() : null, fault),
                        fault.toString());
            }
            outcomes.merge(kind.name + " " + outcome, 1, Integer::sum);
        }
    }

    private long cpuNanos() {
        return ManagementFactory.getThreadMXBean().getThreadCpuTime(worker.threadId());
    }

    private void watch() {
        if (cpuNanos() - startNanos > MOST_CPU.toNanos()) {
            Throwable where = new Throwable("still running");
            where.setStackTrace(worker.getStackTrace());
            report(where, "over " + MOST_CPU.toSeconds() + " s of CPU time");
            System.exit(1);
        }
    }

    /** Prints the first input that fails at each place. */
    private synchronized void report(Throwable fault, String what) {
        List<StackTraceElement> frames = Arrays.stream(fault.getStackTrace())
                .filter(frame -> frame.getClassName().startsWith("io.fauxbric"))
                .limit(MOST_FRAMES)
                .toList();
        if (faults.add(fault.getClass() + " " + frames.stream().limit(2).toList())) {
            System.err.printf("seed %d: %.200s%n    %.200s%n", seed, what, fault.getMessage());
            frames.forEach(frame -> System.err.println("    at " + frame));
            System.err.printf("%.3000s%n", String.join("\n", input).replaceAll("(?m)^(.{0,160}).*", "    | $1"));
        }
    }
}
