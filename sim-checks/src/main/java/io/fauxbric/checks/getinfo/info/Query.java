package io.fauxbric.checks.getinfo.info;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The arguments of one call of {@code fi_getinfo}. */
public record Query(
        int version,
        @Nullable String node,
        @Nullable String service,
        long flags,
        @Nullable Info hints) {
    public static Query of(int version, @Nullable Info hints) {
        return new Query(version, null, null, 0, hints);
    }

    /** The hints, with null read as all zero. */
    public Info asked() {
        return hints == null ? Info.EMPTY : hints;
    }

    public boolean hasFlag(long flag) {
        return (flags & flag) != 0;
    }

    /** The address that node and service give, and that the hints then do not. */
    public Optional<Field> namedAddress() {
        return node == null && service == null
                ? Optional.empty()
                : Optional.of(hasFlag(Fi.SOURCE) ? Field.SRC_ADDR : Field.DEST_ADDR);
    }

    public Query withHints(@Nullable Info other) {
        return new Query(version, node, service, flags, other);
    }

    public Query withVersion(int other) {
        return new Query(other, node, service, flags, hints);
    }

    public Query withTarget(@Nullable String otherNode, @Nullable String otherService, long otherFlags) {
        return new Query(version, otherNode, otherService, otherFlags, hints);
    }

    @Override
    public String toString() {
        return "API " + Fi.versionText(version)
                + (node == null ? "" : ", node " + CText.string(node))
                + (service == null ? "" : ", service " + CText.string(service))
                + (flags == 0 ? "" : ", flags " + Symbols.CALL_FLAGS.format(flags))
                + ", hints " + (hints == null ? "NULL" : hints);
    }
}
