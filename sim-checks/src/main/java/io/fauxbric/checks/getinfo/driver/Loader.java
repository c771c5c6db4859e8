package io.fauxbric.checks.getinfo.driver;

import io.fauxbric.core.base.InputException;
import io.fauxbric.scenarios.Scenario;
import io.fauxbric.scenarios.Scenarios;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Chooses a libfabric and where it runs. By default: the system's, with all its providers, on this machine. */
public final class Loader {
    private static final String SONAME = "libfabric.so.1";
    private static final List<String> LIBRARY_FOLDERS = List.of("", "src/.libs", "lib", "lib64");
    private static final Duration LONGEST_PATIENCE = Duration.ofHours(1);

    private String library = SONAME;
    private Optional<String> provider = Optional.empty();
    private Map<String, String> environment = System.getenv();
    private int seconds = 5;
    private @Nullable Scenario scenario;
    private @Nullable String node;

    Loader() {}

    /** The library's file, its folder, an installation's prefix or an uninstalled build tree. */
    public Loader library(Path path) {
        library = Stream.concat(
                        Stream.of(path),
                        LIBRARY_FOLDERS.stream()
                                .map(folder -> path.resolve(folder).resolve(SONAME)))
                .filter(Files::isRegularFile)
                .findFirst()
                .orElseThrow(() -> new InputException(path + " is neither a library nor a folder with " + SONAME
                        + " in it or in src/.libs, lib or lib64"))
                .toAbsolutePath()
                .toString();
        return this;
    }

    /** As {@code FI_PROVIDER}: {@code verbs} also brings the providers that are layered over it. */
    public Loader provider(String name) {
        if (!name.matches("[\\w.-]+(;[\\w.-]+)*")) {
            throw new InputException("'" + name + "' is not one provider's name, such as verbs or 'verbs;ofi_rxm'");
        }
        provider = Optional.of(name.toLowerCase(Locale.ROOT));
        return this;
    }

    /** On a simulated cluster: a built-in name, a scenario file or a recording. */
    public Loader scenario(String source) {
        return scenario(Scenarios.load(source));
    }

    public Loader scenario(Scenario simulated) {
        scenario = simulated;
        return this;
    }

    /** Which node of the scenario. By default, the first that has an adapter. */
    public Loader node(String name) {
        node = name;
        return this;
    }

    /** In place of this process's environment. */
    public Loader environment(Map<String, String> variables) {
        environment = Map.copyOf(variables);
        return this;
    }

    /** How long a call may take before it counts as hung. By default, 5 seconds. */
    public Loader patience(Duration limit) {
        if (limit.toSeconds() < 1 || limit.compareTo(LONGEST_PATIENCE) > 0) {
            throw new InputException("a call's time limit must be from 1s to 1h");
        }
        seconds = (int) limit.toSeconds();
        return this;
    }

    public Libfabric load() throws IOException {
        if (scenario == null && node != null) {
            throw new InputException("node '" + node + "' needs a scenario");
        }
        Site site = scenario == null ? Site.thisMachine(environment) : Site.simulated(environment, scenario, node);
        try {
            return new Libfabric(site, library, provider, seconds);
        } catch (IOException e) {
            site.close();
            throw e;
        }
    }
}
