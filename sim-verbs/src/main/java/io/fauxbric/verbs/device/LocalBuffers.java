package io.fauxbric.verbs.device;

import io.fauxbric.core.memory.Span;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Sge;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Checks the scatter and gather lists of a program's own requests. */
final class LocalBuffers {
    private LocalBuffers() {}

    static long bytes(List<Sge> buffers) {
        long total = 0;
        for (int i = 0; i < buffers.size(); i++) {
            total += Integer.toUnsignedLong(buffers.get(i).length());
        }
        return total;
    }

    /** The memory behind the first {@code bytes} of a list, or null if a key, a bound or an access right is wrong. */
    static @Nullable List<Span> resolve(
            SimQp qp, SimPd pd, List<Sge> buffers, long bytes, @Nullable Access needed, OdpWork work) {
        List<Span> spans = new ArrayList<>(buffers.size());
        long left = bytes;
        for (int i = 0; i < buffers.size() && left > 0; i++) {
            Sge buffer = buffers.get(i);
            long length = Math.min(left, Integer.toUnsignedLong(buffer.length()));
            if (length > 0) {
                Span span = qp.hca.keys().get(buffer.localKey()) instanceof SimMr region
                                && region.pd == pd
                                && (needed == null || region.allows(needed))
                        ? region.span(qp, buffer.address(), length, work)
                        : null;
                if (span == null) {
                    return null;
                }
                spans.add(span);
                left -= length;
            }
        }
        return spans;
    }
}
