package io.fauxbric.scenarios.recording;

/** Reads one tool's output in one file. It is given the lines from one that it starts at until another reader starts. */
interface ToolReader {
    /** Whether this line shows the output to be this tool's. */
    boolean startsAt(Line line);

    /** Takes a line. One that looks like the tool's and cannot be read is an error; prompts and the like are passed over. */
    void read(Line line);

    default boolean takesLongLines() {
        return false;
    }

    /** The file has ended. Unlike those of {@link #read}, its errors carry their own places. */
    default void finish() {}
}
