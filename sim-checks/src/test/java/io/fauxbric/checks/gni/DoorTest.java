package io.fauxbric.checks.gni;

import static io.fauxbric.checks.gni.Rig.refused;
import static io.fauxbric.gni.ReturnCode.PERMISSION_ERROR;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.memory.Memory;
import io.fauxbric.core.time.Clock;
import io.fauxbric.gni.Domain;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.Location;
import io.fauxbric.gni.Mailbox;
import io.fauxbric.gni.MemoryFlag;
import io.fauxbric.gni.Nic;
import io.fauxbric.gni.Peer;
import io.fauxbric.gni.device.CqEntry;
import io.fauxbric.gni.device.Door;
import io.fauxbric.gni.device.GniCluster;
import io.fauxbric.gni.device.Pollable;
import io.fauxbric.gni.device.SimCq;
import io.fauxbric.scenarios.Scenarios;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the model promises a door on real time: when requests land, and that it hears of every change of an answer. */
class DoorTest {
    private static final long MILLI = 1_000_000;

    /** Both processes have the same memory. */
    private final class Listener implements Door, Memory {
        @Override
        public Memory memory() {
            return this;
        }

        @Override
        public boolean hasPages(long address, long bytes, boolean writable) {
            return !writable || address < pages.byteSize();
        }

        @Override
        public void changed(Pollable source) {
            changes.add(source);
        }

        @Override
        public void collect() {
            owed.forEach(Pollable::take);
            owed.clear();
        }

        @Override
        public void launched() {
            launches++;
        }

        @Override
        public void kill(String why) {
            throw new AssertionError(why);
        }

        @Override
        public Result read(long address, MemorySegment to) {
            to.copyFrom(pages.asSlice(address, to.byteSize()));
            return Result.DONE;
        }

        @Override
        public Result write(long address, MemorySegment from) {
            pages.asSlice(address).copyFrom(from);
            return Result.DONE;
        }
    }

    private final class End {
        final Domain domain;
        final Nic nic;
        final SimCq cq;
        final Endpoint endpoint;
        final Mailbox mailbox;

        End(int address) {
            domain = gni.open(cluster.node("node" + (address + 1)), new Listener())
                    .createDomain(1, Job.LAUNCHED, Set.of(DomainMode.ERR_NO_KILL));
            nic = domain.attach();
            cq = (SimCq) nic.createCq(8, address == 0);
            endpoint = nic.createEndpoint(cq);
            endpoint.bind(new Peer(1 - address, 1));
            long start = address * 4096L;
            mailbox = new Mailbox(new Location(start, nic.register(start, 4096, cq, Set.of(), -1)), 4096, 2, 64, false);
        }

        Pollable inbox() {
            return (Pollable) endpoint;
        }
    }

    private final MemorySegment pages = MemorySegment.ofArray(new byte[8192]);
    private final List<Object> changes = new ArrayList<>();
    private final List<Pollable> owed = new ArrayList<>();
    private final Cluster cluster = new Cluster(Scenarios.load("pair:aries").cluster());
    private final GniCluster gni = new GniCluster(cluster);
    private final End a = new End(0);
    private final End b = new End(1);
    private long now;
    private int launches;

    @BeforeEach
    void followRealTime() {
        cluster.clock().follow(() -> now, () -> {});
        a.endpoint.openMailboxes(a.mailbox, b.mailbox);
        b.endpoint.openMailboxes(b.mailbox, a.mailbox);
    }

    private void pass(long nanos) {
        now += nanos;
        cluster.clock().runDue();
    }

    private List<Object> changedBy(Runnable action) {
        changes.clear();
        action.run();
        return List.copyOf(changes);
    }

    private static Pollable.Preview preview(Pollable source) {
        return source.preview().orElseThrow();
    }

    @Test
    void aRequestLandsAtAPollOrAfterAMillisecond() {
        for (int round = 1; round <= 2; round++) {
            a.endpoint.send(new byte[1], 1, 1);
            gni.settleSoon();
            pass(MILLI - 1);
            assertThat(preview(b.cq).waiting()).isEqualTo(round - 1);
            pass(1);
            assertThat(preview(b.cq).waiting()).isEqualTo(round);
        }
        b.endpoint.send(new byte[1], 1, 1);
        gni.settle();
        gni.settleSoon();
        assertThat(preview(a.inbox()).waiting()).isOne();
        assertThat(launches).isEqualTo(3);
        assertThat(cluster.clock().nextDeadlineNanos()).isEqualTo(Clock.NEVER);
    }

    @Test
    void aPollDoesNotCutADelayShort() {
        new EventSchedule(cluster).add(Event.parse("link delay node1/kgni0/1 5ms"));
        pass(MILLI);
        a.endpoint.send(new byte[1], 1, 1);
        gni.settle();
        pass(5 * MILLI - 1);
        gni.settle();
        assertThat(preview(b.cq).waiting()).isZero();
        pass(1);
        assertThat(preview(b.cq).waiting()).isOne();
    }

    @Test
    void aMessageIsShownBeforeItsEventsAndIsTakenWithoutACall() {
        assertThat(changedBy(() -> a.endpoint.send(new byte[] {42}, 9, 7))).containsExactly(a.cq);
        assertThat(changedBy(gni::settle)).containsExactly(b.endpoint, b.cq, a.cq);
        assertThat(preview(b.inbox())).isEqualTo(new Pollable.Preview(1, 4096, 7, false));
        assertThat(pages.get(JAVA_BYTE, 4096)).isEqualTo((byte) 42);
        b.inbox().see();
        assertThat(preview(b.inbox()).seen()).isTrue();
        a.endpoint.send(new byte[1], 10, 8);
        gni.settle();
        b.inbox().take();
        assertThat(preview(b.inbox())).isEqualTo(new Pollable.Preview(1, 4096 + 128, 8, false));
        b.inbox().take();
        assertThat(preview(b.inbox()).waiting()).isZero();
        assertThat(CqEntry.decode(preview(a.cq).value()).id()).isEqualTo(9);
        a.cq.take();
        assertThat(a.cq.poll().orElseThrow().id()).isEqualTo(10);
    }

    @ParameterizedTest
    @CsvSource({"1, 0", "150, 0", "1, 1", "1, 2"})
    void whatWasTakenIsCollectedBeforeRoomRunsOut(int bytes, int late) {
        for (int i = 0; i < 20; i++) {
            assertThat(a.endpoint.send(new byte[bytes], i, 1)).isTrue();
            gni.settle();
            List<Pollable> sources = new ArrayList<>(List.of(b.inbox(), a.cq, b.cq));
            assertThat(sources).allMatch(source -> preview(source).waiting() > 0);
            owed.add(sources.remove(late));
            sources.forEach(Pollable::take);
        }
        for (Pollable source : owed) {
            assertThat(source.preview()).isPresent();
            source.take();
        }
        assertThat(Stream.of(a.cq, b.cq, b.inbox()))
                .allMatch(source -> preview(source).waiting() == 0);
    }

    @Test
    void whatWouldFailIsNotPreviewed() {
        Pollable datagrams = (Pollable) a.nic;
        assertThat(preview(datagrams).waiting()).isZero();
        assertThat(changedBy(() -> a.endpoint.postDatagram(1, new byte[0], 0))).containsExactly(a.nic);
        assertThat(changedBy(a.endpoint::cancelDatagram)).containsExactly(a.nic);
        assertThat(datagrams.preview()).isEmpty();
        b.endpoint.send(new byte[1], 1, 1);
        gni.settle();
        assertThat(changedBy(() -> a.nic.deregister(a.mailbox.start().handle())))
                .containsExactly(a.endpoint);
        assertThat(a.inbox().preview()).isEmpty();
        b.cq.take();
        b.endpoint.send(new byte[1], 1, 1);
        gni.settle();
        assertThat(b.cq.preview()).isEmpty();
        assertThat(changedBy(() -> a.endpoint.unbind())).containsExactly(a.endpoint);
        assertThat(a.inbox().preview()).isEmpty();
        assertThat(changedBy(b.domain::close)).contains(b.endpoint, b.cq, b.nic);
        assertThat(Stream.of(b.inbox(), b.cq, (Pollable) b.nic))
                .allMatch(source -> source.preview().isEmpty());
    }

    @Test
    void threadsSleepOnlyOnBlockingCqsAndDatagrams() {
        assertThat(Stream.of(a.cq, (Pollable) a.nic, b.cq, a.inbox()).map(Pollable::canBeAwaited))
                .containsExactly(true, true, false, false);
    }

    @Test
    void readOnlyPagesAreRegisteredOnlyAsSuch() {
        refused(PERMISSION_ERROR, () -> a.nic.register(8192, 1, null, Set.of(), -1));
        assertThat(a.nic.register(8192, 1, null, Set.of(MemoryFlag.READ_ONLY), -1)
                        .base())
                .isEqualTo(8192);
    }
}
