package io.fauxbric.scenarios;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The checked keys of one YAML mapping. */
record Fields(Map<String, YamlValue> values) {
    static final Fields NONE = new Fields(Map.of());

    Optional<YamlValue> get(String key) {
        return Optional.ofNullable(values.get(key));
    }

    List<YamlValue> items(String key) {
        return get(key).map(YamlValue::items).orElse(List.of());
    }

    List<YamlValue.Pair> pairs(String key) {
        return get(key).map(YamlValue::pairs).orElse(List.of());
    }

    int number(String key, int least, int most, int usual) {
        return get(key).map(value -> value.number(least, most)).orElse(usual);
    }

    /** These fields, and those of {@code defaults} that they leave out. */
    Fields over(Fields defaults) {
        Map<String, YamlValue> merged = new LinkedHashMap<>(defaults.values);
        merged.putAll(values);
        return new Fields(merged);
    }
}
