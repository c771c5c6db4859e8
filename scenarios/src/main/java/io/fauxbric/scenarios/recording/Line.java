package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.InputException;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One cleaned line of a paste, without the blanks around it. */
record Line(String text, String file, int number) {
    String place() {
        return file + ":" + number;
    }

    /** The match of the whole line; null if there is none. */
    @Nullable
    Matcher match(Pattern pattern) {
        Matcher matcher = pattern.matcher(text);
        return matcher.matches() ? matcher : null;
    }

    boolean startsWith(Pattern pattern) {
        return pattern.matcher(text).lookingAt();
    }

    /** The match of a line that is known to be one of a tool's. */
    Matcher require(Pattern pattern, String tool) {
        Matcher matcher = match(pattern);
        if (matcher == null) {
            throw damaged(tool);
        }
        return matcher;
    }

    InputException damaged(String tool) {
        return new InputException("this is not a whole line of " + tool + "; was it cut, wrapped or edited?");
    }

    static Predicate<Line> matching(Pattern pattern) {
        return line -> line.match(pattern) != null;
    }

    static Predicate<Line> starting(Pattern pattern) {
        return line -> line.startsWith(pattern);
    }

    /** A pattern in any letter case, in which a blank stands for any run of blanks, or none where tabs were lost. */
    static Pattern pattern(String regex) {
        return Pattern.compile(regex.replace(" ", "\\s*+"), Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }
}
