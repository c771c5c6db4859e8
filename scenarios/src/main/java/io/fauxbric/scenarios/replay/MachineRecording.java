package io.fauxbric.scenarios.replay;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.event.Action;
import io.fauxbric.core.spec.FileSpec;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The format that {@code fauxbric record} writes: a captured tree and tools' output, with an index beside them. */
public final class MachineRecording {
    public static final int VERSION = 1;
    public static final String INDEX = "/fauxbric-recording";
    public static final String VERBS = "/ibv_devinfo.txt";
    public static final String FABRIC = "/ibnetdiscover.txt";

    private static final Pattern PORT_FILE = Pattern.compile("([^/]++)/ports/(\\d{1,3})/(.++)");

    /** The files that the model would answer in place of the capture. An empty GID slot fails there by itself. */
    private static final Pattern LIVE_FILE = Pattern.compile(".*/infiniband/([^/]++)/(ports/\\d++/(?!gid_attrs/).++)");

    private static final Pattern ADAPTER = Pattern.compile(".*/infiniband/([^/]++)/ports");

    /** A driver may lack these. The model would add them to a partial capture, but a recording is whole. */
    private static final List<String> OPTIONAL_FILES = List.of("hca_type", "hw_rev", "board_id");

    /** The tree tells these too, and they may have changed before the tool ran. */
    private static final Pattern CHANGING =
            Pattern.compile("(?:state|phys_state|sm_lid|port_lid|port_lmc|active_width|active_speed):|GID\\[");

    private final NavigableMap<String, FileSpec> files;
    private final String folder;
    private final Timeline timeline;
    private final Map<String, WatchedPort> ports = new HashMap<>();
    private final Map<String, String> adapterFolders = new TreeMap<>();
    private Optional<String> host = Optional.empty();
    private Stamp start = new Stamp(false, 0);

    private MachineRecording(NavigableMap<String, FileSpec> files, String folder, Timeline timeline) {
        this.files = files;
        this.folder = folder;
        this.timeline = timeline;
    }

    /** Takes each index out of an archive's files, and applies it to those beside it. */
    public static void unpack(NavigableMap<String, FileSpec> files, String name, Timeline timeline) {
        for (String path :
                files.keySet().stream().filter(each -> each.endsWith(INDEX)).toList()) {
            new MachineRecording(files, path.substring(0, path.length() - INDEX.length()), timeline).read(name + path);
        }
    }

    private void read(String name) {
        List<String> lines = text(folder + INDEX).lines().toList();
        files.remove(folder + INDEX);
        if (lines.isEmpty() || !lines.getFirst().strip().equals("version " + VERSION)) {
            throw new InputException("this Fauxbric reads recordings that start with 'version " + VERSION
                            + "'; is this one newer?")
                    .at(name + ":1");
        }
        for (int i = 1; i < lines.size(); i++) {
            String place = name + ":" + (i + 1);
            try {
                readLine(lines.get(i).strip(), place);
            } catch (InputException e) {
                throw e.at(place);
            }
        }
        files.subMap(folder + "/sys/", folder + "/sys/" + Character.MAX_VALUE).keySet().stream()
                .map(ADAPTER::matcher)
                .filter(Matcher::matches)
                .forEach(found ->
                        adapterFolders.put(found.group(1), found.group().replaceFirst("ports$", "")));
        adapterFolders.forEach((adapter, path) -> OPTIONAL_FILES.stream()
                .filter(file -> !files.containsKey(path + file))
                .forEach(file -> override(adapter, file, new FileSpec.Missing(), name)));
        files.computeIfPresent(folder + VERBS, (path, _) -> FileSpec.Content.line(limitsIn(text(path))));
    }

    private void readLine(String line, String place) {
        String[] words = line.split("\\s+", 4);
        switch (words[0]) {
            case "" -> {}
            case "host" -> host = Optional.of(word(words, 1));
            case "watched" -> watched(word(words, 1));
            case "fails" ->
                fails(Names.constant(Errno.class, "error", word(words, 1)), FileSpec.checkPath(word(words, 2)), place);
            case "at" -> change(start.plus(Numbers.duration(word(words, 1))), word(words, 2), word(words, 3), place);
            default -> throw Names.unknown("word", words[0], List.of("host", "watched", "fails", "at"));
        }
    }

    private void watched(String time) {
        try {
            LocalDateTime date = LocalDateTime.parse(time);
            start = new Calendar()
                    .date(
                            date.getMonth().name(),
                            String.valueOf(date.getDayOfMonth()),
                            date.toLocalTime().toString());
            timeline.note(start);
        } catch (DateTimeParseException e) {
            throw new InputException("'" + time + "' is not a time, such as 2025-03-08T09:41:12");
        }
    }

    private void fails(Errno errno, String path, String place) {
        files.put(folder + path, new FileSpec.Failing(errno));
        Matcher live = LIVE_FILE.matcher(path);
        if (live.matches()) {
            override(live.group(1), live.group(2), new FileSpec.Failing(errno), place);
        }
    }

    private void override(String adapter, String file, FileSpec spec, String place) {
        timeline.add(new Sighting(
                new Stamp(false, 0),
                place,
                stage -> stage.actFirst(new Action.Sysfs(
                        stage.parts().adapter(host, adapter).node().name(),
                        "/sys/class/infiniband/" + adapter + "/" + file,
                        spec))));
    }

    private void change(Stamp stamp, String path, String value, String place) {
        Matcher file = PORT_FILE.matcher(path);
        if (!file.matches()) {
            throw new InputException("'" + path + "' is not a port's file, such as mlx5_0/ports/1/state");
        }
        WatchedPort watched = ports.computeIfAbsent(file.group(1) + "/" + file.group(2), _ -> new WatchedPort());
        timeline.note(stamp);
        timeline.add(new Sighting(
                stamp,
                place,
                stage -> watched.see(
                        stage,
                        stage.parts().adapter(host, file.group(1)).port(Integer.parseInt(file.group(2))),
                        file.group(3),
                        value)));
    }

    /** Leaves the line numbers as they were. Providers spell the firmware's version in their own ways. */
    private String limitsIn(String devinfo) {
        StringJoiner kept = new StringJoiner("\n");
        boolean hasFirmware = false;
        for (String line : devinfo.lines().map(String::strip).toList()) {
            if (line.startsWith("hca_id:")) {
                hasFirmware = !text(adapterFolders.get(
                                        line.substring("hca_id:".length()).strip()) + "fw_ver")
                        .isBlank();
            }
            kept.add(CHANGING.matcher(line).lookingAt() || (hasFirmware && line.startsWith("fw_ver:")) ? "" : line);
        }
        return kept.toString();
    }

    private String text(String path) {
        return files.get(path) instanceof FileSpec.Content content
                ? new String(content.toBytes(), StandardCharsets.UTF_8)
                : "";
    }

    private static String word(String[] words, int index) {
        if (index >= words.length) {
            throw new InputException("the line ends early");
        }
        return words[index];
    }
}
