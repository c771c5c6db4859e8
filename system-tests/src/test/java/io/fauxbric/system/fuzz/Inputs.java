package io.fauxbric.system.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Event;
import io.fauxbric.scenarios.Scenario;
import io.fauxbric.scenarios.Scenarios;
import io.fauxbric.scenarios.replay.Window;
import io.fauxbric.sysfs.NodeTree;
import io.fauxbric.sysfs.TreeWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveOutputStream;

/** The ways in which a user's text reaches us. Each method damages one sound input, and hands it to the product. */
final class Inputs {
    private static final List<String> NAMES = List.of(
            "pair:connectx-3",
            "star:3:roce",
            "fat-tree:12:connectx-7:switch=quantum-2:rails=2:levels=3:radix=8:oversubscription=2",
            "dragonfly:8",
            "dragonfly:8:aries",
            "torus:2x2x1:gemini",
            "torus:2x3x1:per_switch=2");

    private final Path samples;
    private final Path folder;
    private final List<Path> files;
    private final List<Path> models;
    private final List<Path> tree;
    private final Consumer<String> note;

    /** {@code note} is told each input before the product is. */
    Inputs(Path checkout, Path folder, Consumer<String> note) throws IOException {
        this.samples = checkout.resolve("system-tests/src/test/resources/fuzz");
        this.folder = folder;
        this.note = note;
        this.files = filesIn(
                samples,
                checkout.resolve("scenarios/src/test/resources"),
                checkout.resolve("scenarios/src/main/resources"));
        this.models = filesIn(checkout.resolve("sim-core/src/main/resources/io/fauxbric/core/catalogue/adapters"));
        String node = "nodes: {a: {machine: {cores_per_numa: 1}, adapters: [connectx-3, connectx-6-dx]}}";
        TreeWriter.write(
                NodeTree.of(new Cluster(Scenarios.parse(node, "node").cluster()).defaultNode()),
                folder.resolve("tree"));
        this.tree = filesIn(folder.resolve("tree")).stream()
                .filter(file -> !file.toString().matches(".*/(hw_)?counters/.*|.*/\\d{2,}"))
                .toList();
    }

    private static List<Path> filesIn(Path... folders) throws IOException {
        List<Path> found = new ArrayList<>();
        for (Path each : folders) {
            try (Stream<Path> paths = Files.walk(each)) {
                paths.filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
                        .sorted()
                        .forEach(found::add);
            }
        }
        return found;
    }

    /** A scenario, a recording or a log. */
    void file(Damage damage) throws IOException {
        Path sound = damage.any(files);
        List<Path> sources = new ArrayList<>(List.of(write(damage.of(read(sound)))));
        if (sound.toString().endsWith(".log")) {
            sources.add(samples.resolve("fabric.yaml"));
        } else if (damage.any(List.of(true, false, false))) {
            sources.add(damage.any(files));
        }
        load(sources, Window.WHOLE);
    }

    void archive(Damage damage) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        OutputStream packed = damage.any(List.of(true, false)) ? new GZIPOutputStream(bytes) : bytes;
        try (TarArchiveOutputStream tar = new TarArchiveOutputStream(packed, 512)) {
            tar.setLongFileMode(TarArchiveOutputStream.LONGFILE_POSIX);
            for (Path file : List.of(damage.any(files), damage.any(tree))) {
                TarArchiveEntry entry = new TarArchiveEntry(
                        (file.startsWith(folder) ? folder.relativize(file) : file.getFileName()).toString());
                entry.setSize(Files.size(file));
                entry.setModTime(0);
                tar.putArchiveEntry(entry);
                Files.copy(file, tar);
                tar.closeArchiveEntry();
            }
        }
        load(List.of(write(damage.of(bytes.toString(ISO_8859_1)))), Window.WHOLE);
    }

    /** A captured {@code /sys} and {@code /proc}. Reading one is slow, so many of its files are damaged at once. */
    void tree(Damage damage) throws IOException {
        Map<Path, String> sound = new LinkedHashMap<>();
        try {
            for (int count = damage.any(List.of(3, 10, 40)); count > 0; count--) {
                Path file = damage.any(tree);
                sound.putIfAbsent(file, read(file));
                String text = damage.of(read(file));
                note.accept(folder.relativize(file) + ": " + text);
                overwrite(file, text);
            }
            load(List.of(folder.resolve("tree")), Window.WHOLE);
        } finally {
            for (Map.Entry<Path, String> file : sound.entrySet()) {
                overwrite(file.getKey(), file.getValue());
            }
        }
    }

    /** The catalogue's own files are not input, but a scenario may set each of their attributes. */
    void attribute(Damage damage) throws IOException {
        Path model = damage.any(models);
        String[] setting = damage.any(read(model).lines().toList()).strip().split(": ", 2);
        String value = damage.of(setting[setting.length - 1]).replace("'", "''");
        String name = model.getFileName().toString().replace(".yaml", "");
        load(
                List.of(write("nodes: {a: {adapters: {model: %s, %s: '%s'}}}".formatted(name, setting[0], value))),
                Window.WHOLE);
    }

    void event(Damage damage) throws IOException {
        List<String> lines =
                read(samples.resolve("events.yaml")).lines().skip(1).toList();
        String other = damage.any(lines).substring(2);
        String text = damage.of(damage.any(lines).substring(2));
        note.accept(other + "\n" + text);
        Use.of(new Scenario(Scenarios.load("pair").cluster(), List.of(Event.parse(other), Event.parse(text))));
    }

    void builtInName(Damage damage) {
        String name = damage.of(damage.any(NAMES));
        note.accept(name);
        // With only these, it would name a folder of the host's.
        if (!name.matches("[./]*")) {
            Use.of(Scenarios.load(name));
        }
    }

    void logWindow(Damage damage) {
        List<String> times = List.of("90m", "23:45", "jan 1 00:30:00", "2025-03-08T09:41:12");
        Window window = new Window(
                damage.any(List.of(0.01, 1.0, 1e9)),
                Optional.of(damage.of(damage.any(times))),
                damage.any(List.of(Optional.empty(), Optional.of(damage.any(times)))),
                Optional.empty());
        note.accept(window.toString());
        Use.of(Scenarios.load(
                List.of(
                        samples + damage.any(List.of("/opensm.log", "/syslog.log", "/dmesg.log")),
                        samples + "/fabric.yaml"),
                window));
    }

    private void load(List<Path> paths, Window window) {
        List<String> sources = paths.stream().map(Path::toString).toList();
        note.accept(String.join(" ", sources));
        Scenario scenario;
        try {
            scenario = Scenarios.load(sources, window);
        } catch (InputException e) {
            if (sources.stream().noneMatch(String.valueOf(e.getMessage())::contains)) {
                throw new AssertionError("the refusal names no file", e);
            }
            throw e;
        }
        Use.of(scenario);
        Scenarios.toYaml(sources, _ -> {});
    }

    private Path write(String text) throws IOException {
        note.accept(text);
        return Files.writeString(folder.resolve("input"), text, ISO_8859_1);
    }

    /** Most of a tree's files are read-only. */
    private static void overwrite(Path file, String text) throws IOException {
        Files.delete(file);
        Files.writeString(file, text, ISO_8859_1);
    }

    private static String read(Path file) throws IOException {
        return Files.readString(file, ISO_8859_1);
    }
}
