package io.fauxbric.verbs.device;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.Freedom;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpType;
import java.util.Arrays;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** What the tests of transfers from {@link #a} on node1 to {@link #b} on node2 share. */
abstract class TwoSides {
    static final AdapterModel USUAL = Catalogue.adapter(Catalogue.DEFAULT_ADAPTER);

    Cluster cluster;
    VerbsCluster verbs;
    Side a;
    Side b;

    /** Leaves both queue pairs in RESET. */
    final void open(ClusterSpec spec, QpType type, Freedom... freedoms) {
        cluster = new Cluster(spec);
        verbs = new VerbsCluster(cluster);
        verbs.take(Set.of(freedoms));
        a = new Side(verbs, "node1", type);
        b = new Side(verbs, "node2", type);
    }

    final void start(ClusterSpec spec, QpType type, Freedom... freedoms) {
        open(spec, type, freedoms);
        a.connect(b);
        b.connect(a);
    }

    final void start(ClusterSpec spec) {
        start(spec, QpType.RC);
    }

    final void start(QpType type, Freedom... freedoms) {
        start(ClusterSpec.pair(USUAL), type, freedoms);
    }

    final void start(String... events) {
        start(QpType.RC);
        apply(events);
    }

    final void apply(String... events) {
        Arrays.stream(events).map(Event::parse).forEach(new EventSchedule(cluster)::add);
    }

    static void assertRefused(Errno errno, ThrowingCallable call) {
        assertThatThrownBy(call).hasMessageStartingWith(errno + ":");
    }

    /** Gives one side an alternate path between the two adapters' second ports. */
    static void arm(Side side, Side peer) {
        side.qp.modify(QpAttributes.NONE
                .withAlternate(Address.lid(2, peer.port.device().port(2).lid()))
                .with(QpAttribute.ALT_PORT, 2)
                .with(QpAttribute.ALT_TIMEOUT, 14)
                .with(QpAttribute.PATH_MIGRATION_STATE, 1));
    }
}
