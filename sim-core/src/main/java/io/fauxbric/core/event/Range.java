package io.fauxbric.core.event;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import java.time.Duration;
import java.util.SplittableRandom;
import java.util.function.ToLongFunction;

/** A count or a time in nanoseconds that the seed chooses, written {@code 10..100}; or a fixed one, written {@code 10}. */
public record Range(long least, long most) {
    public Range {
        if (least < 0 || least > most) {
            throw new InputException("a range goes from the smaller value to the larger");
        }
    }

    public static Range of(long value) {
        return new Range(value, value);
    }

    static Range ofCounts(String text) {
        return parse(text, end -> Numbers.inRange(end, 1, Integer.MAX_VALUE));
    }

    static Range ofTimes(String text) {
        return parse(text, end -> Numbers.duration(end).toNanos());
    }

    private static Range parse(String text, ToLongFunction<String> reader) {
        String[] ends = text.split("\\.\\.", 2);
        return new Range(reader.applyAsLong(ends[0]), reader.applyAsLong(ends[ends.length - 1]));
    }

    long draw(SplittableRandom chance) {
        return chance.nextLong(least, most + 1);
    }

    String asTimes() {
        return Numbers.format(Duration.ofNanos(least))
                + (least == most ? "" : ".." + Numbers.format(Duration.ofNanos(most)));
    }

    /** With the noun that it counts: {@code 1 packet}, {@code 2..9 packets}. */
    String counting(String noun) {
        return least + (least == most ? "" : ".." + most) + " " + noun + (most == 1 ? "" : "s");
    }
}
