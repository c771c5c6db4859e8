package io.fauxbric.scenarios.shape;

import java.util.List;

/** A way to join adapter ports by switches. */
public enum Shape {
    FAT_TREE("switch", "prefix", "radix", "levels", "oversubscription", "rails"),
    DRAGONFLY("switch", "prefix"),
    TORUS("switch", "prefix", "size", "per_switch");

    private final String options;

    Shape(String... options) {
        this.options = String.join(" ", options);
    }

    public List<String> options() {
        return List.of(options.split(" "));
    }
}
