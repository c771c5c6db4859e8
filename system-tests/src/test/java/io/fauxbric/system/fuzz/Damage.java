package io.fauxbric.system.fuzz;

import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Spoils a sound input in a few places, so that it gets past a reader's first checks. */
final class Damage {
    private static final Pattern NUMBER = Pattern.compile("0x\\p{XDigit}+|\\d+");
    private static final Pattern WORD = Pattern.compile("[\\w.-]+");
    private static final Pattern LINE = Pattern.compile("(?md)^.*\\n");
    private static final String MARKS = " \t\n\r\0\"'[]{}():#=<>/-+.,\\*&!%|?_$\u00ff\u00e2";
    private static final List<String> NUMBERS = List.of(
            ("0 1 2 3 -1 08 0.5 1e9 63 64 127 128 254 255 256 4096 49151 49152 65535 65536 16777216 2147483647 2147483648 "
                            + "4294967295 4294967296 9223372036854775807 18446744073709551615 99999999999999999999999 "
                            + "0x 0x0 0xffff 0xffffffff 0xffffffffffffffff 0x10000000000000000")
                    .split(" ", -1));

    private final Random random;

    Damage(Random random) {
        this.random = random;
    }

    <T> T any(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** Each character stands for one byte. */
    String of(String sound) {
        String text = sound;
        for (int edits = 1 + random.nextInt(random.nextBoolean() ? 1 : 4); edits > 0; edits--) {
            text = once(text);
        }
        return text;
    }

    private String once(String text) {
        return switch (random.nextInt(12)) {
            case 0, 1, 2, 3 -> replace(text, NUMBER, any(NUMBERS));
            case 4 -> replace(text, WORD, find(text, WORD));
            case 5 -> replace(text, any(List.of(WORD, LINE)), "");
            case 6 -> replace(text, LINE, find(text, LINE) + find(text, LINE));
            case 7 -> text.substring(0, random.nextInt(text.length() + 1));
            // Length and depth are what a pattern or a recursion gives way under.
            case 8 -> insert(text, piece(text).repeat(random.nextInt(8) == 0 ? 20_000 : 3), 0);
            case 9 -> insert(text, Character.toString(random.nextInt(256)), 1);
            default ->
                insert(text, Character.toString(MARKS.charAt(random.nextInt(MARKS.length()))), random.nextInt(2));
        };
    }

    private String piece(String text) {
        int start = random.nextInt(text.length() + 1);
        return text.substring(start, Math.min(text.length(), start + 1 + random.nextInt(6)));
    }

    private String insert(String text, String added, int removed) {
        int at = random.nextInt(text.length() + 1);
        return new StringBuilder(text).replace(at, at + removed, added).toString();
    }

    private String find(String text, Pattern pattern) {
        return match(text, pattern).map(MatchResult::group).orElse("");
    }

    private String replace(String text, Pattern pattern, String replacement) {
        return match(text, pattern)
                .map(found -> text.substring(0, found.start()) + replacement + text.substring(found.end()))
                .orElse(text + replacement);
    }

    private Optional<MatchResult> match(String text, Pattern pattern) {
        List<MatchResult> all = pattern.matcher(text).results().toList();
        return all.isEmpty() ? Optional.empty() : Optional.of(any(all));
    }
}
