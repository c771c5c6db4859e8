package io.fauxbric.core.catalogue;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An adapter's identity, limits and features. Immutable; {@link #with} gives a changed copy. */
public final class AdapterModel {
    /** A value, the text that it was read from, and where that came from. */
    public record Setting(Object value, String text, Provenance provenance) {}

    private final String name;
    private final Map<Attribute<?>, Setting> settings;

    AdapterModel(String name, Map<Attribute<?>, Setting> settings) {
        this.name = name;
        this.settings = settings;
    }

    /** The name in the catalogue, such as {@code connectx-6}. */
    public String name() {
        return name;
    }

    /** An attribute that every model has. */
    public <T> T get(Attribute<T> attribute) {
        Setting setting = settings.get(attribute);
        if (setting == null) {
            throw new IllegalStateException(name + " has no " + attribute);
        }
        return attribute.cast(setting.value());
    }

    /** An attribute that some drivers leave out, such as {@code hca_type}. */
    public <T> Optional<T> find(Attribute<T> attribute) {
        return setting(attribute).map(setting -> attribute.cast(setting.value()));
    }

    public Optional<Setting> setting(Attribute<?> attribute) {
        return Optional.ofNullable(settings.get(attribute));
    }

    /** A copy with one value overridden, written as in a scenario: {@code with("max_qp", "64")}. */
    public AdapterModel with(String key, String text) {
        return with(Attributes.named(key), text, Provenance.SCENARIO);
    }

    public AdapterModel with(Attribute<?> attribute, String text, Provenance provenance) {
        Map<Attribute<?>, Setting> changed = new HashMap<>(settings);
        changed.put(attribute, new Setting(attribute.parse(text), text, provenance));
        return new AdapterModel(name, changed);
    }

    /** Models with the same values are the same, however those were spelled and wherever they came from. */
    @Override
    public boolean equals(@Nullable Object other) {
        return this == other
                || (other instanceof AdapterModel model
                        && name.equals(model.name)
                        && settings.keySet().equals(model.settings.keySet())
                        && settings.keySet().stream()
                                .allMatch(attribute -> find(attribute).equals(model.find(attribute))));
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name;
    }

    public boolean isCray() {
        return get(Attributes.PROTOCOL).isCray();
    }
}
