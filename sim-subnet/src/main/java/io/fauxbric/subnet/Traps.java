package io.fauxbric.subnet;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.Port;
import io.fauxbric.core.SwitchPort;
import io.fauxbric.subnet.wire.Mad;
import io.fauxbric.subnet.wire.Smp;
import io.fauxbric.subnet.wire.Smp.NodeInfo;
import io.fauxbric.subnet.wire.Smp.Notice;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** The traps that ports send to a program's subnet manager, each repeated until it is repressed (IBA 14.3.5). */
final class Traps {
    private static final long REPEAT_NANOS = Duration.ofMillis(500).toNanos();

    /** Hardware never gives up, but virtual time must be able to run out of work. */
    private static final int TRIES = 60;

    private final Cluster cluster;
    private final Transit transit;
    private final Map<EndPort, Long> unrepressed = new HashMap<>();
    private long lastTransaction;

    Traps(Cluster cluster, Transit transit) {
        this.cluster = cluster;
        this.transit = transit;
    }

    void linkChanged(Port port) {
        if (port instanceof SwitchPort external) {
            EndPort issuer = external.device().managementPort();
            byte[] notice = notice(issuer, Notice.URGENT, NodeInfo.TYPE_SWITCH, Notice.LINK_CHANGE);
            Notice.LINK_CHANGE_LID.set(notice, issuer.lid());
            raise(issuer, notice);
        }
    }

    void capabilitiesChanged(AdapterPort issuer) {
        byte[] notice = notice(issuer, Notice.INFORMATIONAL, NodeInfo.TYPE_ADAPTER, Notice.LOCAL_CHANGE);
        Notice.LOCAL_CHANGE_LID.set(notice, issuer.lid());
        Notice.LOCAL_CHANGE_MASK.set(notice, issuer.capabilityMask());
        raise(issuer, notice);
    }

    void repress(EndPort issuer, long transaction) {
        unrepressed.remove(issuer, transaction);
    }

    private static byte[] notice(EndPort issuer, int type, int producer, int number) {
        byte[] notice = new byte[Smp.BYTES];
        Notice.GENERIC.set(notice, true);
        Notice.TYPE.set(notice, type);
        Notice.PRODUCER.set(notice, producer);
        Notice.NUMBER.set(notice, number);
        Notice.ISSUER_LID.set(notice, issuer.lid());
        return notice;
    }

    /** A port has one trap under way at a time, and the newest stands for those before it. */
    private void raise(EndPort issuer, byte[] notice) {
        if (cluster.fabric().manager().hasRival() && issuer.smLid() != 0 && !issuer.hasLid(issuer.smLid())) {
            byte[] trap = Mad.request(Mad.CLASS_SUBNET, 1, Mad.TRAP, Smp.NOTICE);
            Mad.TRANSACTION.set(trap, ++lastTransaction);
            Mad.SMP_DATA.setBytes(trap, notice);
            unrepressed.put(issuer, lastTransaction);
            cluster.clock().schedule(0, () -> send(issuer, trap, TRIES));
        }
    }

    private void send(EndPort issuer, byte[] trap, int tries) {
        if (tries > 0
                && issuer.hasLink()
                && Long.valueOf(Mad.TRANSACTION.getLong(trap)).equals(unrepressed.get(issuer))) {
            transit.send(issuer, Datagram.to(issuer.smLid(), trap.clone()));
            cluster.clock().schedule(REPEAT_NANOS, () -> send(issuer, trap, tries - 1));
        }
    }
}
