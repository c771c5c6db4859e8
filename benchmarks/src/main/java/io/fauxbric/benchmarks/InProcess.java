package io.fauxbric.benchmarks;

import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Verbs on the model, in operations a second. */
@State(Scope.Thread)
public class InProcess {
    private final Pair connected = new Pair();

    @Benchmark
    public void newPair() {
        try (Pair pair = new Pair()) {
            pair.send();
        }
    }

    @Benchmark
    public void smallSend() {
        connected.send();
    }
}
