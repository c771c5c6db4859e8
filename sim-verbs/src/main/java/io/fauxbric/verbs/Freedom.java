package io.fauxbric.verbs;

import io.fauxbric.core.base.Names;
import java.util.EnumSet;
import java.util.Set;

/** Something that the specification lets a device do, and that a lightly loaded one seldom does. */
public enum Freedom {
    /** A send's buffer is read some time after the call that posts it has returned. */
    LATE_DMA,
    /** A completion shows some time after its data has landed. */
    DELAYED_COMPLETIONS,
    /** One queue pair stalls while the others go on. */
    REORDERING,
    /** A UD message completes successfully and never arrives. */
    LOST_DATAGRAMS;

    public static Set<Freedom> all() {
        return EnumSet.allOf(Freedom.class);
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
