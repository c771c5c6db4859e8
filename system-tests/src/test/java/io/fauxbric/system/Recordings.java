package io.fauxbric.system;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Assumptions;

/** The public recordings of real machines, which are kept beside the checkout and not in it. */
final class Recordings {
    private Recordings() {}

    /** The recording's path. Skips the test where it is absent. */
    static Path require(String name) {
        Path path = Programs.CHECKOUT.resolveSibling("shared/recordings").resolve(name);
        Assumptions.assumeTrue(Files.exists(path), "the recording " + name + " is not beside the checkout");
        return path;
    }
}
