package io.fauxbric.checks.getinfo.info;

import java.util.List;
import java.util.Set;

/** What came of one call. */
public sealed interface Answer {
    Answer NO_DATA = failure(Fi.ENODATA);

    static Answer of(List<Info> entries) {
        return entries.isEmpty() ? NO_DATA : new Returned(0, entries, false, Set.of(), Set.of());
    }

    static Answer failure(int errno) {
        return new Returned(-errno, List.of(), false, Set.of(), Set.of());
    }

    /** The results: none after a failure. */
    List<Info> entries();

    /**
     * The call returned.
     *
     * @param strayList it failed, and left the caller's list pointer other than null
     * @param changed the members of the caller's hints that it wrote to
     * @param shared the members of a result that point into the caller's hints
     */
    record Returned(int status, List<Info> entries, boolean strayList, Set<Field> changed, Set<Field> shared)
            implements Answer {
        public Returned {
            entries = List.copyOf(entries);
            changed = Set.copyOf(changed);
            shared = Set.copyOf(shared);
        }
    }

    /** The call crashed or hung. */
    record Died(boolean hung, String how) implements Answer {
        @Override
        public List<Info> entries() {
            return List.of();
        }
    }
}
