package io.fauxbric.subnet;

import io.fauxbric.core.EndPort;
import io.fauxbric.subnet.wire.Field;
import io.fauxbric.subnet.wire.Mad;
import io.fauxbric.subnet.wire.Sa;
import java.util.List;
import java.util.stream.IntStream;

/** A request to the subnet administrator: who asks, a record, and which of its components count. */
final class Query {
    final EndPort asker;
    final byte[] record;
    final long mask;

    Query(EndPort asker, byte[] request) {
        this.asker = asker;
        this.record = Sa.DATA.getBytes(request);
        this.mask = Sa.COMPONENT_MASK.getLong(request);
    }

    boolean names(int component) {
        return (mask >>> component & 1) != 0;
    }

    /** Whether a record has the values asked for. Components past the end of the list are not compared. */
    boolean matches(List<Field> components, byte[] candidate) {
        return IntStream.range(0, components.size())
                .allMatch(bit -> !names(bit) || components.get(bit).isEqualIn(record, candidate));
    }

    /** The same query, with one component left for the caller to compare. */
    Query without(int component) {
        byte[] request = new byte[Mad.BYTES];
        Sa.DATA.setBytes(request, record);
        Sa.COMPONENT_MASK.set(request, mask & ~(1L << component));
        return new Query(asker, request);
    }
}
