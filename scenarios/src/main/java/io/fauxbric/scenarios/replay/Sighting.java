package io.fauxbric.scenarios.replay;

import io.fauxbric.core.base.InputException;
import java.util.function.Consumer;

/**
 * Something that a line tells, before the cluster is known.
 *
 * @param placing acts it out, or throws {@code InputException} with why it cannot
 */
record Sighting(Stamp stamp, String place, Consumer<Stage> placing) {
    /** For a line that tells of a fault for which there is no event. */
    static Consumer<Stage> refused(String why) {
        return _ -> {
            throw new InputException(why);
        };
    }
}
