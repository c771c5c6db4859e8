package io.fauxbric.scenarios;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * What a YAML entry says about a builder. It is read once, and applied to every node, adapter or port that the entry
 * stands for.
 */
final class Settings<B> {
    /** The keys whose values identify their owner, and so cannot be shared. */
    static final Set<String> IDENTITIES = Set.of("address", "node_guid", "guid", "lid", "mac", "addresses");

    private record Step<B>(YamlValue source, Consumer<B> change) {}

    private final Fields fields;
    private final boolean shared;
    private final List<Step<B>> steps = new ArrayList<>();

    /** @param shared whether the entry stands for more than one thing */
    Settings(Fields fields, boolean shared) {
        this.fields = fields;
        this.shared = shared;
    }

    <T> void add(String key, Function<YamlValue, T> reader, BiConsumer<B, T> setter) {
        if (shared && IDENTITIES.contains(key)) {
            refuseShared(fields, key);
        }
        fields.get(key).ifPresent(value -> {
            T read = reader.apply(value);
            add(value, builder -> setter.accept(builder, read));
        });
    }

    static void refuseShared(Fields fields, String key) {
        fields.get(key).filter(value -> !value.items().isEmpty()).ifPresent(value -> {
            throw value.error("'" + key
                    + "' cannot be shared by a range, a count or the defaults; give its owner an entry of its own");
        });
    }

    void add(YamlValue source, Consumer<B> change) {
        steps.add(new Step<>(source, change));
    }

    void applyTo(B builder) {
        for (Step<B> step : steps) {
            step.source().spend(1);
            step.source().blame(() -> {
                step.change().accept(builder);
                return builder;
            });
        }
    }
}
