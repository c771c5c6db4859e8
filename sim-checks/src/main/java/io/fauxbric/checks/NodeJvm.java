package io.fauxbric.checks;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.bridge.os.CleanUp;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.ClusterSpec;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Runs a check in a second JVM, which is a program on a simulated node like any other. */
public final class NodeJvm {
    /** The status of a check that ran and found something; 1 would be an uncaught exception. */
    public static final int FAILED = 3;

    private NodeJvm() {}

    /** Returns whether the check passed. */
    public static boolean run(ClusterSpec cluster, long seed, Class<?> main, List<String> arguments, PrintStream out)
            throws IOException, InterruptedException {
        ProcessBuilder child = new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Path.of(System.getProperty("java.home"), "bin", "java")
                                                .toString(),
                                        "--enable-native-access=ALL-UNNAMED",
                                        "-XX:+UseSerialGC",
                                        "-XX:-UsePerfData",
                                        "-cp",
                                        System.getProperty("java.class.path"),
                                        main.getName()),
                                arguments.stream())
                        .toList())
                .redirectError(ProcessBuilder.Redirect.INHERIT);
        try (Bridge bridge = Bridge.start(cluster, seed)) {
            bridge.configure(child.environment(), "node1");
            Process process = child.start();
            try (var _ = new CleanUp(() -> {
                process.destroy();
                bridge.close();
            })) {
                process.getInputStream().transferTo(out);
                int status = process.waitFor();
                if (status != 0 && status != FAILED) {
                    throw new InputException("the check on the simulated node ended with status " + status);
                }
                return status == 0;
            }
        }
    }
}
