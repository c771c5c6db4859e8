package io.fauxbric.verbs.device;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.time.Clock;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.CompletionQueue;
import io.fauxbric.verbs.Freedom;
import io.fauxbric.verbs.MemoryRegion;
import io.fauxbric.verbs.ProtectionDomain;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QpState;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.Rule;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.VerbsContext;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

/** Strictness and chaos in this process, on virtual time. */
class ScrutinyTest {
    private static final Duration LONG = Duration.ofSeconds(1);
    private static final int MESSAGES = 8;

    /** Two queue pairs of one context, the first of which sends to the second. */
    private static final class Loop {
        final VerbsCluster verbs;
        final MemorySegment memory = MemorySegment.ofArray(new byte[2 * MESSAGES]);
        final CompletionQueue sent;
        final CompletionQueue received;
        final QueuePair sender;
        final QueuePair receiver;
        final MemoryRegion region;

        Loop(long seed, Set<Rule> rules, Set<Freedom> freedoms) {
            Cluster cluster =
                    new Cluster(ClusterSpec.pair(Catalogue.adapter(Catalogue.DEFAULT_ADAPTER)), Clock.virtual(), seed);
            verbs = new VerbsCluster(cluster);
            verbs.enforce(rules);
            verbs.take(freedoms);
            VerbsContext context = verbs.open(cluster.adapter("node1/mlx5_0"));
            ProtectionDomain pd = context.allocateDomain();
            sent = context.createCq(64);
            received = context.createCq(64);
            sender = pd.createQp(QpConfig.of(QpType.RC, sent));
            receiver = pd.createQp(QpConfig.of(QpType.RC, received));
            region = pd.register(memory, Access.READ_WRITE);
            connect(sender, receiver, context.queryPort(1).lid());
            connect(receiver, sender, context.queryPort(1).lid());
        }

        private static void connect(QueuePair qp, QueuePair peer, int lid) {
            qp.modify(QpAttributes.init(1, Access.READ_WRITE));
            qp.modify(QpAttributes.readyToReceive(QpType.RC, Address.lid(1, lid), peer.number()));
            qp.modify(QpAttributes.readyToSend(QpType.RC));
        }

        /** Message {@code i} is the byte at {@code i}, and lands in the second half of the memory. */
        void sendAll() {
            for (int i = 0; i < MESSAGES; i++) {
                memory.set(JAVA_BYTE, i, (byte) (i + 1));
                receiver.post(ReceiveRequest.of(i, region.slice(MESSAGES + i, 1)));
                sender.post(SendRequest.send(i, region.slice(i, 1)).signalled());
            }
        }

        List<String> brokenRules() {
            return verbs.misuses().stream().map(TraceEntry.Misuse::rule).toList();
        }
    }

    @Property(tries = 200, seed = "1")
    void aBufferIsTheProgramsAgainExactlyWhenItsCompletionHasBeenPolled(
            @ForAll long seed,
            @ForAll @IntRange(max = MESSAGES) int polled,
            @ForAll @IntRange(max = MESSAGES - 1) int changed) {
        Loop loop = new Loop(seed, Rule.all(), Freedom.all());
        loop.sendAll();
        for (int i = 0; i <= MESSAGES; i++) {
            if (i == polled) {
                loop.memory.set(JAVA_BYTE, changed, (byte) 0);
            }
            assertThat(loop.sent.await(LONG).isPresent()).isEqualTo(i < MESSAGES);
        }
        assertThat(loop.brokenRules()).isEqualTo(changed < polled ? List.of() : List.of("buffer-changed"));
    }

    @Property(tries = 100, seed = "1")
    void chaosKeepsEachQueuesOrderAndData(@ForAll long seed) {
        Loop loop = new Loop(seed, Set.of(), Freedom.all());
        loop.sendAll();
        for (int i = 0; i < MESSAGES; i++) {
            assertThat(loop.received.await(LONG).orElseThrow().id()).isEqualTo(i);
            assertThat(loop.memory.get(JAVA_BYTE, MESSAGES + i)).isEqualTo((byte) (i + 1));
            assertThat(loop.sent.await(LONG).orElseThrow().id()).isEqualTo(i);
        }
    }

    @Property(tries = 100, seed = "1")
    void aFlushOvertakesNoDelayedCompletion(@ForAll long seed, @ForAll @IntRange(max = 400) int micros) {
        Loop loop = new Loop(seed, Rule.all(), Freedom.all());
        loop.sendAll();
        loop.verbs.cluster().clock().advance(Duration.ofNanos(micros * 1000L));
        loop.sender.modify(QpAttributes.to(QpState.ERROR));
        loop.region.close();
        for (int i = 0; i < MESSAGES; i++) {
            assertThat(loop.sent.poll().orElseThrow().id()).isEqualTo(i);
        }
        assertThat(loop.brokenRules()).isEmpty();
    }

    @Test
    void theSeedDecidesTheChaos() {
        assertThat(trace(1)).isEqualTo(trace(1)).isNotEqualTo(trace(2));
    }

    @Test
    void aRuleThatIsLeftOutIsNotNamed() {
        Loop loop = new Loop(0, Set.of(Rule.DEREGISTERED), Set.of());
        loop.sendAll();
        loop.memory.fill((byte) 0);
        assertThat(loop.sent.await(LONG)).isPresent();
        loop.region.close();
        assertThat(loop.brokenRules()).containsExactly("deregistered");
    }

    private static List<TraceEntry> trace(long seed) {
        Loop loop = new Loop(seed, Set.of(), Freedom.all());
        List<TraceEntry> entries = new ArrayList<>();
        loop.verbs.cluster().trace().listen(entries::add);
        loop.sendAll();
        loop.verbs.cluster().clock().advance(LONG);
        return entries;
    }
}
