package io.fauxbric.scenarios.recording;

import io.fauxbric.core.facts.Survey;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Finds hwloc's XML in a file: whole topologies, and the differences from one that {@code hwloc-diff} writes. */
final class HwlocXml extends ToolReader {
    private static final Pattern START =
            Pattern.compile("(?:<\\?xml[^>]*+>\\s*+)?(?:<!DOCTYPE[^>]*+>\\s*+)?<topology(?:diff)?(?:[\\s>]|$)");

    private final HwlocDifferences differences;
    private final List<List<Line>> found = new ArrayList<>();

    HwlocXml(Survey survey, HwlocDifferences differences) {
        super(survey, Line.starting(START));
        this.differences = differences;
    }

    @Override
    void read(Line line) {
        if (startsAt(line)) {
            found.add(new ArrayList<>());
        }
        found.getLast().add(line);
    }

    @Override
    boolean takesLongLines() {
        return true;
    }

    @Override
    void finish() {
        for (List<Line> lines : found) {
            XmlElement document = XmlElement.parse(lines);
            if (document.tag().equals("topologydiff")) {
                differences.add(document);
            } else {
                differences.addReference(lines.getFirst().file(), document);
                HwlocHost.read(document, survey);
            }
        }
    }
}
