package io.fauxbric.testkit;

/** How a program ended. Its status is 128 and the signal's number if a signal ended it, and 127 if it was not found. */
public record Outcome(String command, int status, String stdout, String stderr) {
    /** Itself, or an {@link AssertionError} with all that the program printed if its status is not 0. */
    public Outcome assertSuccess() {
        if (status != 0) {
            throw new AssertionError(toString());
        }
        return this;
    }

    @Override
    public String toString() {
        return command + " exited with " + status + printed(stdout, stderr);
    }

    static String printed(String stdout, String stderr) {
        return (stdout.isEmpty() ? "" : "\nstdout:\n" + stdout.indent(4).stripTrailing())
                + (stderr.isEmpty() ? "" : "\nstderr:\n" + stderr.indent(4).stripTrailing());
    }
}
