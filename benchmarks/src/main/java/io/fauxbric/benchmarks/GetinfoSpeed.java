package io.fauxbric.benchmarks;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.checks.getinfo.GetinfoCheck;
import io.fauxbric.checks.getinfo.driver.Libfabric;
import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.CCall;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.models.GniModels;
import io.fauxbric.checks.getinfo.models.Model;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;

/** Prints the figures of docs/getinfo.md. */
final class GetinfoSpeed {
    private static final int ROUNDS = 5;
    private static final int MODEL_TRIES = 200_000;
    private static final int REAL_TRIES = 2000;

    private GetinfoSpeed() {}

    static void main() throws IOException {
        models();
        Path folder = Files.createTempDirectory("getinfo-speed");
        try {
            for (String provider : List.of("verbs", "udp", "shm")) {
                realLibrary(provider, folder);
            }
        } finally {
            PathUtils.deleteDirectory(folder);
        }
    }

    private static void models() {
        for (Model model : List.of(GniModels.release120(), GniModels.commit2e6322f44(), GniModels.corrected())) {
            double best = 0;
            for (int round = 0; round < 3; round++) {
                long start = System.nanoTime();
                long tried = GetinfoCheck.of(model)
                        .tries(MODEL_TRIES)
                        .run()
                        .coverage()
                        .tried();
                best = Math.max(best, (double) tried / secondsSince(start));
            }
            System.out.printf("%s: %.0f hint sets a second%n", model.description(), best);
        }
    }

    /** The whole check, against a C loop over the very calls that it made. */
    private static void realLibrary(String provider, Path folder) throws IOException {
        try (Libfabric library =
                Libfabric.loader().scenario("pair").provider(provider).load()) {
            Recorder recorder = new Recorder(library, new ArrayList<>());
            GetinfoCheck.of(recorder).tries(REAL_TRIES).run();
            List<Query> calls = List.copyOf(recorder.calls);
            Path source = Files.writeString(folder.resolve("loop.c"), bareLoop(provider, calls));
            String loop = folder.resolve("loop").toString();
            lastLine(new ProcessBuilder("cc", "-o", loop, source.toString(), "-lfabric"));
            double check = Double.MAX_VALUE;
            double bare = Double.MAX_VALUE;
            for (int round = 0; round < ROUNDS; round++) {
                long start = System.nanoTime();
                GetinfoCheck.of(recorder).tries(REAL_TRIES).run();
                check = Math.min(check, secondsSince(start));
                try (Bridge bridge = Bridge.start(Scenarios.load("pair").cluster(), 0)) {
                    ProcessBuilder command = new ProcessBuilder(loop);
                    bridge.configure(command.environment(), "node1");
                    bare = Math.min(bare, Double.parseDouble(lastLine(command)));
                }
            }
            System.out.printf(
                    "%s: %d calls, %.0f us each in the check and %.0f in C: %.2fx%n",
                    provider, calls.size(), check * 1e6 / calls.size(), bare * 1e6 / calls.size(), check / bare);
        }
    }

    /** The hints are made, and the library started, before the clock is. */
    private static String bareLoop(String provider, List<Query> calls) {
        StringBuilder fill = new StringBuilder();
        StringBuilder loop = new StringBuilder();
        for (int i = 0; i < calls.size(); i++) {
            fill.append("{\n%s all[%d] = hints; }\n"
                    .formatted(CCall.hints(calls.get(i).hints()), i));
            loop.append("hints = all[%d]; if (!%s) fi_freeinfo(info);\n".formatted(i, CCall.of(calls.get(i))));
        }
        return """
                #include <rdma/fabric.h>
                #include <stdio.h>
                #include <stdlib.h>
                #include <string.h>
                #include <time.h>
                static struct fi_info *all[%d];
                static void fill(void) { %s }
                int main(void) {
                    struct fi_info *hints, *info;
                    struct timespec start, end;
                    setenv("FI_PROVIDER", "%s", 1);
                    fill();
                    fi_getinfo(fi_version(), NULL, NULL, 0, NULL, &info);
                    clock_gettime(CLOCK_MONOTONIC, &start);
                    %s
                    clock_gettime(CLOCK_MONOTONIC, &end);
                    printf("%%f\\n", end.tv_sec - start.tv_sec + (end.tv_nsec - start.tv_nsec) / 1e9);
                }
                """.formatted(calls.size(), fill, provider, loop);
    }

    private static String lastLine(ProcessBuilder command) throws IOException {
        Process process = command.redirectErrorStream(true).start();
        String text = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command.command() + " failed: " + text);
        }
        return text.lines().reduce("", (_, later) -> later);
    }

    private static double secondsSince(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    /** Notes the calls that return. It does not pass on restarts, so that neither side pays for starting the library. */
    private record Recorder(GetInfo real, List<Query> calls) implements GetInfo {
        @Override
        public Answer call(Query query) {
            return callAll(List.of(query)).getFirst();
        }

        @Override
        public List<Answer> callAll(List<Query> queries) {
            List<Answer> answers = real.callAll(queries);
            IntStream.range(0, answers.size())
                    .filter(i -> answers.get(i) instanceof Answer.Returned)
                    .forEach(i -> calls.add(queries.get(i)));
            return answers;
        }

        @Override
        public int version() {
            return real.version();
        }

        @Override
        public String description() {
            return real.description();
        }

        @Override
        public Optional<String> provider() {
            return real.provider();
        }

        @Override
        public List<InetAddress> nodes() {
            return real.nodes();
        }

        @Override
        public List<Answer> callAtOnce(Query query, int threads, int rounds) {
            return List.of();
        }
    }
}
