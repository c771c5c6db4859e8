package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands names in the notation of Slurm and pdsh: {@code node[01-04,7]}, {@code rack[1-2]n[1-3],login}. */
public final class HostRange {
    static final int MOST_NAMES = 65_534;
    private static final int LONGEST_NAME = 200;
    private static final Pattern PART = Pattern.compile("\\[([^\\[\\]]*+)]|[^\\[\\],]++|,");
    private static final Pattern SPAN = Pattern.compile("(\\d{1,9})(?:-(\\d{1,9}))?");

    private HostRange() {}

    public static List<String> expand(String text) {
        List<String> names = new ArrayList<>();
        List<String> stems = List.of("");
        String ended = text + ",";
        Matcher part = PART.matcher(ended);
        for (int at = 0; at < ended.length(); at = part.end()) {
            if (!part.region(at, ended.length()).lookingAt()) {
                throw new InputException("the brackets do not pair up, as they do in node[1-8]");
            }
            if (part.group().equals(",")) {
                checkCount((long) names.size() + stems.size());
                names.addAll(stems);
                stems = List.of("");
            } else {
                stems = join(stems, part.group(1) == null ? List.of(part.group().strip()) : numbers(part.group(1)));
            }
        }
        return names;
    }

    private static List<String> join(List<String> stems, List<String> endings) {
        checkCount((long) stems.size() * endings.size());
        if (stems.getLast().length() + endings.getLast().length() > LONGEST_NAME) {
            throw new InputException("a name in a range has at most " + LONGEST_NAME + " characters");
        }
        return stems.stream()
                .flatMap(stem -> endings.stream().map(stem::concat))
                .toList();
    }

    private static List<String> numbers(String spans) {
        List<String> numbers = new ArrayList<>();
        for (String written : spans.split(",", -1)) {
            Matcher span = SPAN.matcher(written.strip());
            if (!span.matches()) {
                throw new InputException("'" + written + "' is not a number or a range, such as 1-8");
            }
            int first = Integer.parseInt(span.group(1));
            int last = span.group(2) == null ? first : Integer.parseInt(span.group(2));
            if (last < first) {
                throw new InputException("the range " + written + " runs backwards");
            }
            checkCount(numbers.size() + (last - first + 1L));
            int width = span.group(1).length();
            for (int number = first; number <= last; number++) {
                String digits = Integer.toString(number);
                numbers.add("0".repeat(Math.max(0, width - digits.length())) + digits);
            }
        }
        return numbers;
    }

    private static void checkCount(long count) {
        if (count > MOST_NAMES) {
            throw new InputException("a range has at most " + MOST_NAMES + " names");
        }
    }
}
