package io.fauxbric.scenarios;

import io.fauxbric.core.spec.Cable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Folds names in which one number counts up into a {@link HostRange}. */
final class HostRuns {
    private static final Pattern NUMBER = Pattern.compile("(?<!\\d)\\d{1,9}(?!\\d)");

    private HostRuns() {}

    /** Whether {@code run}, which is one name or a run already, goes on with {@code next}. */
    static boolean continues(List<String> run, String next) {
        return counter(run.getFirst(), run.size() > 1 ? run.get(1) : next)
                .filter(number -> counted(run.getFirst(), number, run.size()).equals(next))
                .isPresent();
    }

    static String fold(List<String> run) {
        String first = run.getFirst();
        if (run.size() == 1) {
            return first;
        }
        MatchResult number = counter(first, run.get(1)).orElseThrow();
        return replace(first, number, "[" + number.group() + "-" + plus(number, run.size() - 1) + "]");
    }

    static List<String> foldCables(List<Cable> cables, Function<Cable, String> suffix) {
        List<String> ones = cables.stream().map(cable -> cable.one().toString()).toList();
        List<String> others =
                cables.stream().map(cable -> cable.other().toString()).toList();
        List<String> lines = new ArrayList<>();
        for (int first = 0, end; first < cables.size(); first = end) {
            end = first + 1;
            while (end < cables.size()
                    && suffix.apply(cables.get(end)).equals(suffix.apply(cables.get(first)))
                    && continues(ones.subList(first, end), ones.get(end))
                    && continues(others.subList(first, end), others.get(end))) {
                end++;
            }
            lines.add(fold(ones.subList(first, end)) + " " + fold(others.subList(first, end))
                    + suffix.apply(cables.get(first)));
        }
        return lines;
    }

    private static Optional<MatchResult> counter(String first, String second) {
        return NUMBER.matcher(first)
                .results()
                .filter(number -> counted(first, number, 1).equals(second))
                .findFirst();
    }

    private static String counted(String name, MatchResult number, int steps) {
        return replace(name, number, plus(number, steps));
    }

    private static String plus(MatchResult number, int steps) {
        String digits = Integer.toString(Integer.parseInt(number.group()) + steps);
        return "0".repeat(Math.max(0, number.group().length() - digits.length())) + digits;
    }

    private static String replace(String name, MatchResult number, String text) {
        return name.substring(0, number.start()) + text + name.substring(number.end());
    }
}
