package io.fauxbric.core.catalogue;

import io.fauxbric.core.base.InputException;
import java.util.function.Function;

/**
 * One typed property of an adapter model, with the key that catalogue files and scenarios use for it.
 *
 * @see Attributes
 */
public final class Attribute<T> {
    private final String key;
    private final Class<T> type;
    private final Function<String, T> parser;

    Attribute(String key, Class<T> type, Function<String, T> parser) {
        this.key = key;
        this.type = type;
        this.parser = parser;
    }

    public String key() {
        return key;
    }

    public T parse(String text) {
        try {
            return parser.apply(text);
        } catch (InputException e) {
            throw e.at(key);
        }
    }

    T cast(Object value) {
        return type.cast(value);
    }

    @Override
    public String toString() {
        return key;
    }
}
