package io.fauxbric.testkit;

import java.util.List;
import java.util.stream.Collectors;

/** Writes words so that a shell reads them back. */
final class Words {
    private Words() {}

    static String quote(String word) {
        return word.matches("[\\w./:=,+@%-]+") ? word : "'" + word.replace("'", "'\\''") + "'";
    }

    static String line(List<String> words) {
        return words.stream().map(Words::quote).collect(Collectors.joining(" "));
    }
}
