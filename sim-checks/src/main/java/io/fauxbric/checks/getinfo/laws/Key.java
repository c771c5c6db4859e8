package io.fauxbric.checks.getinfo.laws;

import java.util.Comparator;

/**
 * What makes two violations the same one.
 *
 * @param provider a result's {@code prov_name}; for a fault of the whole call, the provider under test, or {@code all}
 * @param field a member such as {@code tx_attr.size}, with a case after a slash where one law has several
 */
public record Key(String provider, Law law, String field) implements Comparable<Key> {
    private static final Comparator<Key> ORDER =
            Comparator.comparing(Key::provider).thenComparing(Key::law).thenComparing(Key::field);

    @Override
    public int compareTo(Key other) {
        return ORDER.compare(this, other);
    }

    @Override
    public String toString() {
        return provider + " " + law + " " + field;
    }
}
