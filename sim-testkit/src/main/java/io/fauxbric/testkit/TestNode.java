package io.fauxbric.testkit;

import io.fauxbric.core.Node;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.spec.NodeSpec;
import io.fauxbric.gni.Ugni;
import io.fauxbric.verbs.VerbsContext;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** One host of a {@link TestCluster}. */
public final class TestNode {
    private final TestCluster cluster;
    private final Node node;

    TestNode(TestCluster cluster, Node node) {
        this.cluster = cluster;
        this.node = node;
    }

    public TestCluster cluster() {
        return cluster;
    }

    public String name() {
        return node.name();
    }

    public NodeSpec spec() {
        return node.spec();
    }

    /** Opens its first adapter for verbs in this process. */
    public VerbsContext open() {
        if (spec().adapters().isEmpty()) {
            throw new InputException(name() + " has no adapter");
        }
        return cluster.open(name() + "/" + spec().adapters().getFirst().name());
    }

    /** Starts a uGNI process on this Cray node, for one thread of a test that runs no program. */
    public Ugni ugni() {
        return cluster.ugni(name());
    }

    /** An absolute path in an in-memory copy of its {@code /sys}, {@code /proc} and {@code /dev}, as they are now. */
    public Path path(String path) {
        return new TreeCopy(this).root().resolve(path);
    }

    /** Runs a program, with these words as they are, to its end. */
    public Outcome run(String... command) {
        return start(command).await();
    }

    /** Runs a line of {@code sh} to its end. */
    public Outcome shell(String line) {
        return run("sh", "-c", line);
    }

    /** Runs a class's {@code main} to its end in a new JVM, with this one's class path. */
    public Outcome runJava(Class<?> main, String... arguments) {
        return startJava(main, arguments).await();
    }

    /** Starts a program, which ends with the cluster at the latest. */
    public Program start(String... command) {
        return start(new ProcessBuilder(command));
    }

    public Program startJava(Class<?> main, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                main.getName()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        return start(builder);
    }

    /** Starts a program with a builder's command, environment, folder and input. */
    public Program start(ProcessBuilder builder) {
        ProcessBuilder own = new ProcessBuilder(builder.command())
                .directory(builder.directory())
                .redirectInput(builder.redirectInput());
        own.environment().clear();
        own.environment().putAll(builder.environment());
        // Debian keeps ibstat and its like there.
        own.environment().merge("PATH", "/usr/sbin", (path, more) -> path + ":" + more);
        cluster.bridge().configure(own.environment(), name());
        Program program = Program.start(own);
        cluster.onClose(program::close);
        return program;
    }

    @Override
    public String toString() {
        return name();
    }
}
