package io.fauxbric.verbs.device;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.verbs.QpCapacity;
import io.fauxbric.verbs.QpConfig;

/** What an adapter grants for the queue sizes that a program asks for. Like ConnectX, it rounds up to powers of two. */
final class QpSizes {
    /** What an entry of a queue takes in the program's pinned memory. */
    private static final long ENTRY_BYTES = 64;

    private QpSizes() {}

    static QpCapacity grant(Hca hca, QpConfig config) {
        boolean offered = hca.get(Attributes.PROTOCOL) != Protocol.VENDOR
                && switch (config.type()) {
                    case RC -> true;
                    case UC -> !hca.iwarp && hca.get(Attributes.UC);
                    case UD -> !hca.iwarp;
                };
        if (!offered) {
            throw Errno.EOPNOTSUPP.because("the adapter has no " + config.type() + " queue pairs");
        }
        QpCapacity asked = config.capacity();
        boolean ownReceives = config.srq().isEmpty();
        return new QpCapacity(
                requests(hca, asked.sendRequests()),
                ownReceives ? requests(hca, asked.receiveRequests()) : 0,
                hca.within(Attributes.MAX_SGE, asked.sendSge()),
                ownReceives ? hca.within(Attributes.MAX_SGE, asked.receiveSge()) : 0,
                hca.within(Attributes.MAX_INLINE_DATA, asked.inlineBytes()));
    }

    private static int requests(Hca hca, int asked) {
        hca.within(Attributes.MAX_QP_WR, asked);
        return asked <= 1 ? asked : (int) Math.min(Long.highestOneBit(asked - 1L) * 2, hca.get(Attributes.MAX_QP_WR));
    }

    /** A completion queue or a shared queue keeps one entry spare. */
    static int ringCapacity(Hca hca, Attribute<Integer> limit, int asked) {
        if (hca.within(limit, asked) == 0) {
            throw Errno.EINVAL.because("a queue needs at least one entry");
        }
        return (int) Math.min(Long.highestOneBit(asked) * 2 - 1, hca.get(limit));
    }

    static long pages(long entries) {
        return LockedMemory.pages(0, entries * ENTRY_BYTES);
    }
}
