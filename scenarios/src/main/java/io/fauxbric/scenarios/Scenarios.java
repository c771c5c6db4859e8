package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.scenarios.replay.Window;
import io.fauxbric.sysfs.TreeCapture;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Loads what users name with {@code -s}: a built-in name, a YAML file or a recording. */
public final class Scenarios {
    public static final String DEFAULT = "pair";

    private Scenarios() {}

    /**
     * The scenario with this built-in name, or at this path.
     *
     * @throws InputException with the file and line of the mistake
     */
    public static Scenario load(String source) {
        return load(List.of(source));
    }

    /** One scenario with the nodes, switches, cables and events of all the sources. */
    public static Scenario load(List<String> sources) {
        return load(sources, Window.WHOLE);
    }

    /** The same, with only a part of the logs among the sources, or at another speed. */
    public static Scenario load(List<String> sources, Window window) {
        return draft(sources, window).finish(String.join(", ", sources));
    }

    /** The same as a scenario file, in which the values that no recording gave are marked as assumed. */
    public static String toYaml(List<String> sources, Consumer<List<String>> onUnplaced) {
        Draft draft = draft(sources, Window.WHOLE);
        Scenario scenario = draft.finish(String.join(", ", sources));
        onUnplaced.accept(scenario.unplaced());
        return ScenarioWriter.write(scenario, draft.evidence());
    }

    private static Draft draft(List<String> sources, Window window) {
        Draft draft = new Draft();
        draft.replay(window);
        for (String source : sources) {
            if (Gallery.add(source, draft)) {
                continue;
            }
            // A built-in name wins, so that a stray file cannot change what a test runs on.
            BuiltIn.named(source)
                    .ifPresentOrElse(
                            builtIn -> draft.afterRecordings(() -> builtIn.addTo(draft, source)),
                            () -> add(source, draft));
        }
        return draft;
    }

    /** A file or folder on any file system, whatever its name. */
    public static Scenario load(Path path) {
        Draft draft = new Draft();
        add(path, draft);
        return draft.finish(path.toString());
    }

    /** A scenario from YAML text, which messages call {@code name}. */
    public static Scenario parse(String yaml, String name) {
        Draft draft = new Draft();
        YamlScenario.read(yaml.getBytes(StandardCharsets.UTF_8), name, draft);
        return draft.finish(name);
    }

    private static void add(String source, Draft draft) {
        Path path;
        try {
            path = Path.of(source);
        } catch (InvalidPathException e) {
            throw new InputException("this locale cannot spell the file's name; set LC_ALL=C.UTF-8").at(source);
        }
        if (!source.isEmpty() && Files.exists(path)) {
            add(path, draft);
        } else if (source.contains("/") || source.contains(".")) {
            throw new InputException("no such file").at(source);
        } else {
            throw Names.unknown(
                    "scenario",
                    source,
                    Stream.concat(BuiltIn.all().stream().map(BuiltIn::example), Gallery.names().stream())
                            .toList());
        }
    }

    private static void add(Path path, Draft draft) {
        try {
            if (Files.isDirectory(path)) {
                addFolder(path, draft);
                return;
            }
            try (InputStream in = Files.newInputStream(path)) {
                FileFormat.readAny(in, path.toString(), draft);
            }
        } catch (AccessDeniedException e) {
            throw new InputException("permission denied").at(path.toString());
        } catch (IOException e) {
            throw new InputException("cannot be read: " + Objects.requireNonNullElse(e.getMessage(), "it ends early"))
                    .at(path.toString());
        }
    }

    private static void addFolder(Path folder, Draft draft) throws IOException {
        Map<String, FileSpec> files;
        try {
            files = TreeCapture.read(folder);
        } catch (InputException e) {
            throw e.at(folder.toString());
        }
        draft.recordings().readBundle(files, folder.toString());
    }
}
