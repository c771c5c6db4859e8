package io.fauxbric.cli;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.cli.process.Background;
import io.fauxbric.core.base.InputException;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** What {@code up} and {@code down} print for a POSIX shell to evaluate. */
final class ShellText {
    /** The status of {@code eval} is that of the last command that it is given. */
    static final String FAILURE = "(exit " + Main.OWN_FAILURE + ")";

    private ShellText() {}

    /** On a terminal the text would only be shown, and the shell left half in a cluster. */
    static void requireEval(String command) {
        if (Linux.isTerminal(1)) {
            throw new InputException(
                    "this changes your shell's environment, so type: eval \"$(fauxbric " + command + ")\"");
        }
    }

    /** Gives each name its value, or unsets it if it has none. */
    static String assign(Set<String> names, Map<String, String> values) {
        return names.stream()
                .map(name -> Optional.ofNullable(values.get(name))
                                .map(value -> "export " + name + "=" + quote(value))
                                .orElse("unset " + name)
                        + "\n")
                .collect(Collectors.joining());
    }

    /** Makes {@code fauxbric} work from any folder, and {@code fauxbric down} with no {@code eval}. */
    static String function() {
        String launcher = quote(Background.launcher().toString());
        return "fauxbric() { if [ \"$*\" = down ]; then eval \"$(" + launcher + " down)\"; else " + launcher
                + " \"$@\"; fi; }\n";
    }

    private static String quote(String text) {
        return "'" + text.replace("'", "'\\''") + "'";
    }
}
