package io.fauxbric.core.facts;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.Attribute;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What is known of one thing, and where each part was read. Nothing is ever overwritten: a contradiction is an error. */
public abstract sealed class Facts permits HostFacts, DeviceFacts, PortFacts {
    private static final int LONGEST_SHOWN = 80;

    private record Entry(Object value, String place) {}

    /** A value that tools spell in different ways, such as {@code 0xA0} and {@code a0}. */
    private record Spelled(Object value, String text) {}

    private final Map<Object, Entry> entries = new LinkedHashMap<>();
    private final String place;

    Facts(String place) {
        this.place = place;
    }

    /** How messages name it. */
    abstract String subject();

    /** Where it was first seen. */
    final String place() {
        return place;
    }

    /** Records a value, with the file and line that tell it. */
    public final <T> void set(Fact<T> fact, T value, String where) {
        agree(fact, new Entry(Objects.requireNonNull(value), where));
    }

    /** Records an attribute of the adapter's model, written as in a scenario. */
    public final void set(Attribute<?> attribute, String text, String where) {
        agree(attribute, new Entry(new Spelled(Objects.requireNonNull(attribute.parse(text)), text), where));
    }

    @SuppressWarnings("unchecked") // Only set() stores, and it takes the fact's type.
    public final <T> Optional<T> get(Fact<T> fact) {
        Entry entry = entries.get(fact);
        return entry == null ? Optional.empty() : Optional.of((T) entry.value);
    }

    public final boolean has(Attribute<?> attribute) {
        return entries.containsKey(attribute);
    }

    final <T> Optional<T> get(Attribute<T> attribute) {
        return Optional.ofNullable(entries.get(attribute)).map(entry -> attribute.parse(((Spelled) entry.value).text));
    }

    /** Hands a known value to a builder, and blames its line if the builder refuses it. */
    final <T> void apply(Fact<T> fact, Consumer<T> setter) {
        try {
            get(fact).ifPresent(setter);
        } catch (InputException e) {
            throw e.at(placeOf(fact));
        }
    }

    final String placeOf(Fact<?> fact) {
        return Optional.ofNullable(entries.get(fact)).map(Entry::place).orElse(place);
    }

    final Map<Attribute<?>, String> attributes() {
        Map<Attribute<?>, String> texts = new HashMap<>();
        entries.forEach((key, entry) -> {
            if (key instanceof Attribute<?> attribute) {
                texts.put(attribute, ((Spelled) entry.value).text);
            }
        });
        return texts;
    }

    /** The scenario keys of all that is known. */
    final Set<String> keys() {
        return entries.keySet().stream()
                .map(key -> key instanceof Fact<?> fact ? fact.key() : key.toString())
                .collect(Collectors.toCollection(HashSet::new));
    }

    final void forget(Fact<?> fact) {
        entries.remove(fact);
    }

    final void takeAll(Facts other) {
        other.entries.forEach(this::agree);
    }

    private void agree(Object key, Entry entry) {
        Entry known = entries.putIfAbsent(key, entry);
        if (known != null
                && !known.value.equals(entry.value)
                && !plain(known.value).equals(plain(entry.value))) {
            throw conflict(
                    "the " + (key instanceof Fact<?> fact ? fact.label() : key) + " of " + subject(),
                    show(entry.value),
                    entry.place,
                    show(known.value),
                    known.place);
        }
    }

    /** Pastes do not keep runs of blanks. */
    private static Object plain(Object value) {
        return switch (value) {
            case Spelled spelled -> plain(spelled.value);
            case String text -> text.strip().replaceAll("\\s+", " ");
            default -> value;
        };
    }

    private static String show(Object value) {
        String text = switch (value) {
            case Spelled spelled -> spelled.text;
            case Long bits -> "0x" + Long.toHexString(bits);
            case String words -> "'" + words + "'";
            default -> value.toString();
        };
        return text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
    }

    static InputException conflict(String what, String value, String place, String earlier, String earlierPlace) {
        return new InputException(
                        "conflict: " + what + " is " + value + " here, and " + earlier + " at " + earlierPlace)
                .at(place);
    }
}
