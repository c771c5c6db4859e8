package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Collectors;

/** A user's shell, in which {@code fauxbric} is the real launcher on the classes under test. */
final class Terminal {
    static final List<Path> CLASS_PATH = Arrays.stream(
                    System.getProperty("java.class.path").split(":"))
            .map(Path::of)
            .toList();
    private static final Path LAUNCHER = Programs.CHECKOUT.resolve("fauxbric");

    record Result(int status, String out, String err) {}

    private final Path home;
    private final Path build;
    private final Path temporary;

    Terminal(Path home) throws IOException {
        this.home = home;
        this.build = home.resolve("a build");
        this.temporary = Files.createDirectory(home.resolve("tmp"));
        Files.createSymbolicLink(Files.createDirectories(build.resolve("bin")).resolve("fauxbric"), LAUNCHER);
        Files.createSymbolicLink(build.resolve("jdk"), Path.of(System.getProperty("java.home")));
        writeJar(Files.createDirectory(build.resolve("lib")).resolve("sim-cli.jar"), CLASS_PATH);
    }

    /** Writes a jar that only points to others. */
    static void writeJar(Path jar, List<Path> classPath) throws IOException {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        classPath.stream()
                                .map(entry -> entry.toUri().toString())
                                .collect(Collectors.joining(" ")));
        new JarOutputStream(Files.newOutputStream(jar), manifest).close();
    }

    /** Runs a bash script. */
    Result type(String script) {
        // Maven itself may have been started with signals ignored.
        ProcessBuilder builder =
                new ProcessBuilder("env", "--default-signal", "bash", "-c", script).directory(home.toFile());
        builder.environment().put("FAUXBRIC_BUILD", build.toString());
        builder.environment().put("TMPDIR", temporary.toString());
        builder.environment().put("PATH", build.resolve("bin") + ":" + System.getenv("PATH"));
        Shell.Result result = Shell.run(builder);
        assertThat(temporary).as("files left behind").isEmptyDirectory();
        return new Result(result.status(), result.out(), result.err());
    }
}
