package io.fauxbric.checks;

import io.fauxbric.bridge.Bridge;
import io.fauxbric.bridge.os.CleanUp;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.ClusterSpec;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.SerializationUtils;

/** Runs a check in a second JVM, which is a program on a simulated node like any other. */
public final class NodeJvm {
    private NodeJvm() {}

    /** Returns the result that {@code main} gives to {@link #answer}. */
    public static <T extends Serializable> T run(
            ClusterSpec cluster, long seed, Class<?> main, List<String> arguments, Class<T> result)
            throws IOException, InterruptedException {
        ProcessBuilder child = new ProcessBuilder(Stream.concat(
                                Stream.of(
                                        Path.of(System.getProperty("java.home"), "bin", "java")
                                                .toString(),
                                        "--enable-native-access=ALL-UNNAMED",
                                        "-XX:+UseSerialGC",
                                        "-XX:-UsePerfData",
                                        "-Xlog:disable",
                                        "-XX:+DisplayVMOutputToStderr",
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
                byte[] answer = process.getInputStream().readAllBytes();
                int status = process.waitFor();
                if (status != 0) {
                    throw new InputException("the check on the simulated node ended with status " + status);
                }
                Object found = SerializationUtils.deserialize(answer);
                if (found instanceof String refusal) {
                    throw new InputException(refusal);
                }
                return result.cast(found);
            }
        }
    }

    /** In the second JVM: runs the check, hands its result or its refusal to the first, and exits. */
    public static void answer(Supplier<Serializable> check) {
        Serializable result;
        try {
            result = check.get();
        } catch (InputException e) {
            result = String.valueOf(e.getMessage());
        }
        System.out.writeBytes(SerializationUtils.serialize(result));
        System.out.flush();
        System.exit(0);
    }
}
