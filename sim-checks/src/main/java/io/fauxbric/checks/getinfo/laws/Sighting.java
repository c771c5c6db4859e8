package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.checks.getinfo.info.CText;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.List;

/** Something seen of one call. The condition is C, about {@code r}, {@code ret}, {@code info}, {@code hints} and {@code before}. */
public record Sighting(Query query, Kind kind, String condition) {
    public enum Kind {
        /** A result meets the condition. */
        SOME_ENTRY,
        /** No result does. */
        NO_ENTRY,
        /** The call does. */
        CALL,
        /** The call crashes or hangs. */
        DEATH,
        /** Made from many threads at once, it dies or gives another number of results. */
        RACE
    }

    static Sighting entry(Query query, Info entry, List<Field> fields) {
        return new Sighting(query, Kind.SOME_ENTRY, CText.holdsAll(fields, entry));
    }

    static Sighting call(Query query, String condition) {
        return new Sighting(query, Kind.CALL, condition);
    }
}
