package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.facts.Evidence;
import io.fauxbric.core.facts.HostFacts;
import io.fauxbric.core.facts.Survey;
import io.fauxbric.core.spec.ClusterBuilder;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.scenarios.replay.Log;
import io.fauxbric.scenarios.replay.MachineRecording;
import io.fauxbric.scenarios.replay.Timeline;
import io.fauxbric.sysfs.CapturedNode;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Reads recordings of any kind into one survey. */
public final class Recordings {
    public static final int MOST_TEXT_BYTES = 64 << 20;

    private final Survey survey = new Survey();
    private final HwlocDifferences differences = new HwlocDifferences();
    private final Timeline timeline;

    /** @param timeline gets what logs and watched recordings tell */
    public Recordings(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Reads a file that holds the output of any tools, and returns whether it held some. */
    public boolean readText(byte[] bytes, String name) {
        if (bytes.length > MOST_TEXT_BYTES) {
            throw new InputException("a recording in text has at most " + (MOST_TEXT_BYTES >> 20) + " MiB").at(name);
        }

        List<ToolReader> readers = List.of(
                new TopologyFile(survey),
                new PortsReport(survey),
                new Iblinkinfo(survey),
                new Ibroute(survey),
                new Ibstat(survey),
                new Ibstatus(survey),
                new IbvDevinfo(survey),
                new ShowGids(survey),
                new Perfquery(survey),
                new Ibqueryerrors(survey),
                new SlurmTopology(survey),
                new HwlocXml(survey, differences));
        ToolReader current = null;
        Log log = timeline.newLog();
        for (Line line : Paste.lines(bytes, name)) {
            if (Paste.isShort(line) && log.read(line.text(), line.place())) {
                continue;
            }
            for (ToolReader reader : readers) {
                if ((Paste.isShort(line) || reader.takesLongLines()) && reader.startsAt(line)) {
                    current = reader;
                    break;
                }
            }
            if (current != null) {
                read(current, line);
            }
        }
        readers.forEach(ToolReader::finish);
        return current != null || log.hasLines();
    }

    private static void read(ToolReader reader, Line line) {
        try {
            if (!Paste.isShort(line) && !reader.takesLongLines()) {
                throw new InputException("no tool prints so long a line; were its line ends lost?");
            }
            reader.read(line);
        } catch (InputException e) {
            throw String.valueOf(e.getMessage()).startsWith(line.file() + ":") ? e : e.at(line.place());
        }
    }

    /** Reads the files of a folder or an archive, by their absolute paths within it. */
    public void readBundle(Map<String, FileSpec> files, String name) {
        NavigableMap<String, FileSpec> others = new TreeMap<>(files);
        MachineRecording.unpack(others, name, timeline);
        Map<String, Map<String, FileSpec>> trees = CapturedTrees.take(others);
        trees.forEach((folder, tree) -> {
            HostFacts host = CapturedNode.read(tree, survey, name + folder);
            if (trees.size() > 1) {
                host.suggestName(folder.substring(folder.lastIndexOf('/') + 1));
            }
        });
        boolean found = !trees.isEmpty();
        for (Map.Entry<String, FileSpec> file : others.entrySet()) {
            if (file.getValue() instanceof FileSpec.Content content) {
                found |= readText(content.toBytes(), name + file.getKey());
            }
        }
        if (!found) {
            throw new InputException("it holds no sys folder, no adapter's folder and no output of a known tool")
                    .at(name);
        }
    }

    /** Merges all that was read, and adds it to a cluster. */
    public Evidence addTo(ClusterBuilder cluster) {
        differences.addTo(survey);
        return survey.addTo(cluster);
    }
}
