package io.fauxbric.system;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Builds the C programs in {@code src/test/c}. */
final class Programs {
    static final Path CHECKOUT = Path.of(System.getProperty("fauxbric.checkout"));
    static final Path FOLDER = CHECKOUT.resolve("system-tests/target/programs");

    private static final Set<String> BUILT = new HashSet<>();

    private Programs() {}

    /** Builds {@code NAME.c} once, with further compiler arguments such as {@code -libverbs}, and returns its name. */
    static String build(String name, String... arguments) {
        return buildAs(name, name, arguments);
    }

    static synchronized String buildAs(String program, String source, String... arguments) {
        if (!BUILT.contains(program)) {
            FOLDER.toFile().mkdirs();
            List<String> command = new ArrayList<>(List.of(
                    "cc",
                    "-O1",
                    "-g",
                    "-Wall",
                    "-Wextra",
                    "-Werror",
                    "-D_GNU_SOURCE",
                    "-o",
                    FOLDER.resolve(program).toString(),
                    CHECKOUT.resolve("system-tests/src/test/c/" + source + ".c").toString()));
            command.addAll(List.of(arguments));
            Shell.run(new ProcessBuilder(command)).successfulOut();
            BUILT.add(program);
        }
        return program;
    }
}
