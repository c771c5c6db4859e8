package io.fauxbric.core.base;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Looks up names that users type, and suggests the nearest one for a miss. */
public final class Names {
    /** Comparing costs the product of two lengths, so a huge name is cut first. */
    private static final int LONGEST_COMPARED = 80;

    private Names() {}

    /** The error for a {@code name} that is none of the {@code valid} ones of its {@code kind}. */
    public static InputException unknown(String kind, String name, Collection<String> valid) {
        String shown = name.length() > LONGEST_COMPARED ? name.substring(0, LONGEST_COMPARED) + "..." : name;
        String typed = comparable(shown);
        String advice = valid.stream()
                .min(Comparator.comparing(
                        candidate -> LevenshteinDistance.getDefaultInstance().apply(typed, comparable(candidate))))
                .map(nearest -> "did you mean '" + nearest + "'?")
                .orElse("there is none");
        return new InputException("unknown " + kind + " '" + shown + "'; " + advice);
    }

    /** Case and separators are what people misremember: {@code ConnectX6} is {@code connectx-6}. */
    private static String comparable(String name) {
        return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    /** The constant with this name in any letter case, with {@code -} standing for {@code _}. */
    public static <E extends Enum<E>> E constant(Class<E> type, String kind, String name) {
        for (E constant : type.getEnumConstants()) {
            if (constant.name().equalsIgnoreCase(name.replace('-', '_'))) {
                return constant;
            }
        }
        throw unknown(
                kind,
                name,
                Arrays.stream(type.getEnumConstants()).map(Names::of).toList());
    }

    /** A constant as users write it. */
    public static String of(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
