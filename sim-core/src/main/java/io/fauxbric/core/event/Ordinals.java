package io.fauxbric.core.event;

import io.fauxbric.core.base.Numbers;

/** {@code 1st}, {@code 2nd}, {@code 13th}. */
final class Ordinals {
    private Ordinals() {}

    /** Any suffix is taken, or none, so that a script can write {@code ${n}th}. */
    static int parse(String text) {
        return Numbers.inRange(text.replaceFirst("(?i)(?<=\\d)(st|nd|rd|th)$", ""), 1, Integer.MAX_VALUE);
    }

    static String format(int number) {
        return number
                + switch (number % 100 / 10 == 1 ? 0 : number % 10) {
                    case 1 -> "st";
                    case 2 -> "nd";
                    case 3 -> "rd";
                    default -> "th";
                };
    }
}
