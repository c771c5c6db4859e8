package io.fauxbric.scenarios.recording;

import io.fauxbric.core.facts.Survey;
import java.util.function.Predicate;

/** Reads one tool's output in one file. It is given the lines from one that it starts at until another reader starts. */
abstract class ToolReader {
    final Survey survey;

    private final Predicate<Line> start;

    /** @param start whether a line shows the output to be this tool's */
    ToolReader(Survey survey, Predicate<Line> start) {
        this.survey = survey;
        this.start = start;
    }

    final boolean startsAt(Line line) {
        return start.test(line);
    }

    /** Takes a line. One that looks like the tool's and cannot be read is an error; prompts and the like are passed over. */
    abstract void read(Line line);

    boolean takesLongLines() {
        return false;
    }

    /** The file has ended. Unlike those of {@link #read}, its errors carry their own places. */
    void finish() {}
}
