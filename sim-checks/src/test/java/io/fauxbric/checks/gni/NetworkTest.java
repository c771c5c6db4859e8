package io.fauxbric.checks.gni;

import static io.fauxbric.gni.ReturnCode.SUCCESS;
import static io.fauxbric.gni.ReturnCode.TRANSACTION_ERROR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.Counter;
import io.fauxbric.core.trace.TraceEntry;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.Datagram;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.ReturnCode;
import io.fauxbric.gni.Statistic;
import io.fauxbric.gni.Ugni;
import io.fauxbric.gni.device.GniCluster;
import io.fauxbric.scenarios.Scenarios;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the suite cannot ask of a real machine: time, order and faults. */
class NetworkTest {
    @ParameterizedTest
    @CsvSource({
        "dragonfly:768:aries, node2, 1, 100",
        "dragonfly:768:aries, node64, 2, 100",
        "dragonfly:768:aries, node384, 3, 100",
        "dragonfly:768:aries, node768, 5, 100",
        "torus:4x4x8:gemini, node15, 2, 105",
        "torus:4x4x8:gemini, node169, 9, 105"
    })
    void eachRouterAddsItsLatencyBothWays(String scenario, String far, int routers, int hopNanos) {
        Rig rig = Rig.of(scenario, far, 0);
        assertThat(rig.put().code()).isEqualTo(SUCCESS);
        assertThat(rig.cluster().clock().nanos()).isEqualTo(2L * (700 + routers * hopNanos));
    }

    @Property(tries = 30, seed = "2")
    void theSeedAloneDecidesTheOrderOfAdaptivePosts(@ForAll long seed) {
        List<List<Long>> orders = Stream.of(seed, seed, seed + 1)
                .map(each -> Rig.of("pair:gemini", "node2", each))
                .map(rig -> rig.order(_ -> rig.scene().move(Post.Type.FMA_PUT, 8)))
                .toList();
        assertThat(orders.get(0)).isEqualTo(orders.get(1)).isNotEqualTo(orders.get(2));
    }

    @Property(tries = 30, seed = "3")
    void postsInOrderKeepItAndNothingPassesAFence(@ForAll long seed) {
        Rig rig = Rig.of("pair:aries", "node2", seed);
        assertThat(rig.order(i ->
                        rig.scene().move(Post.Type.FMA_PUT, 9000 - 250L * i).ordered()))
                .isSorted();
        Post put = rig.scene().move(Post.Type.RDMA_PUT, 8);
        assertThat(rig.order(i -> i == 15 ? put.fenced() : put).subList(0, 16)).allMatch(id -> id < 16);
    }

    @Test
    void bytesAndDelaysAddTheirTimeAndALossAMillisecond() {
        Rig rig = Rig.pair();
        rig.a().finish(rig.scene().move(Post.Type.FMA_PUT, 10_201).ordered());
        assertThat(rig.nanos()).isEqualTo(1600 + 1000);
        rig.after("link delay node1/kgni0/1 5ms").put();
        assertThat(rig.nanos()).isEqualTo(2600 + 1600 + 5_000_000);
        Rig lossy = Rig.pair().after("link drop node1/kgni0/1 1 packet");
        lossy.put();
        assertThat(lossy.nanos()).isEqualTo(1600 + 1_000_000);
    }

    @Test
    void aLinkCanFailPartOfTheWayThroughARequest() {
        Rig rig = Rig.pair();
        List<String> crossings = new ArrayList<>();
        rig.cluster().trace().listen(entry -> {
            if (entry instanceof TraceEntry.Packets packets) {
                crossings.add(packets.count() + " to " + packets.to());
            }
        });
        Post put = rig.scene().move(Post.Type.RDMA_PUT, 640);
        rig.after("after 14 packets link down node2/kgni0/1");
        assertThat(List.of(rig.a().finish(put).code(), rig.a().finish(put).code()))
                .containsExactly(SUCCESS, TRANSACTION_ERROR);
        assertThat(crossings).containsExactly("10 to node2/kgni0/1", "10 to null");
        assertThat(rig.cluster().port("node2/kgni0/1").counters().get(Counter.PORT_RCV_PACKETS))
                .isEqualTo(14);
    }

    @Test
    void aTorusRoutesRoundALinkThatIsDown() {
        Rig rig = Rig.of("torus:1x1x4:gemini", "node3", 0).after("link down c0-0c0s0g0/5");
        assertThat(rig.put().code()).isEqualTo(SUCCESS);
        assertThat(rig.cluster().clock().nanos()).isEqualTo(2L * (700 + 4 * 105));
    }

    @ParameterizedTest
    @CsvSource({
        "link down node2/kgni0/1, true, false",
        "node down node2, true, false",
        "device remove node2/kgni0, true, false",
        "link drop node1/kgni0/1 1 packet, true, true",
        "complete 1st send on node1/kgni0 with RETRY_EXC_ERR, true, true",
        "complete 1st send on node1/kgni0 with FATAL_ERR, false, true"
    })
    void eventsFailTransactions(String event, boolean recoverable, boolean passes) {
        Rig rig = Rig.pair().after(event);
        CqEvent failure = rig.put();
        assertThat(failure.code()).isEqualTo(TRANSACTION_ERROR);
        assertThat(failure.recoverable()).isEqualTo(recoverable);
        assertThat(rig.put().code()).isEqualTo(passes ? SUCCESS : TRANSACTION_ERROR);
    }

    @ParameterizedTest
    @CsvSource({"3, SUCCESS", "4, TRANSACTION_ERROR"})
    void aMessageIsSentAgainUpToTheLimit(int drops, ReturnCode code) {
        Side a = Rig.pair()
                .after("link drop node1/kgni0/1 " + drops + " packets")
                .scene()
                .withMailboxes(2, 64)
                .a();
        a.nic.setMaxRetransmits(3);
        a.endpoint.send(new byte[8], 1, 1);
        assertThat(a.next(a.sent).code()).isEqualTo(code);
        assertThat(a.nic.statistic(Statistic.SMSG_RETRANS_COUNT)).isEqualTo(3);
    }

    @Test
    void aDatagramToADeadNodeTimesOut() {
        Side a = Rig.pair().after("node down node2").scene().a();
        a.endpoint.postDatagram(1, new byte[0], 0);
        assertThat(a.finishDatagram(a.endpoint, 1).state()).isEqualTo(Datagram.State.TIMEOUT);
    }

    @Test
    void anEventFailsACall() {
        Side a = Rig.pair()
                .after("fail 1st reg_mr on node1/kgni0 with ENOMEM")
                .scene()
                .a();
        assertThatThrownBy(() -> a.nic.register(a.memory, null)).hasMessageStartingWith("GNI_RC_ERROR_NOMEM");
    }

    @Test
    void dedicatedFmaDescriptorsRunOutAndAProcessGivesAllBack() {
        GniCluster gni = new GniCluster(new Cluster(Scenarios.load("pair:aries").cluster()));
        Ugni process = gni.open("node1");
        IntStream.range(0, 123).forEach(instance -> new Side(process, instance));
        assertThatThrownBy(process.createDomain(200, process.job(), Set.of())::attach)
                .hasMessageStartingWith("GNI_RC_ERROR_RESOURCE");
        process.createDomain(200, process.job(), Set.of(DomainMode.FMA_SHARED)).attach();
        process.close();
        assertThat(List.of(Resource.FMA, Resource.CQ, Resource.MDD))
                .allMatch(resource ->
                        gni.open("node1").usage(Job.LAUNCHED.ptag(), resource).used() == 0);
    }
}
