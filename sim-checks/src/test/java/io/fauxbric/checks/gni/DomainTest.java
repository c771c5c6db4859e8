package io.fauxbric.checks.gni;

import static io.fauxbric.checks.gni.Rig.refused;
import static io.fauxbric.gni.ReturnCode.ERROR_NOMEM;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.NO_MATCH;
import static io.fauxbric.gni.ReturnCode.PERMISSION_ERROR;
import static io.fauxbric.gni.ReturnCode.SUCCESS;
import static io.fauxbric.gni.ReturnCode.TIMEOUT;
import static io.fauxbric.gni.ReturnCode.TRANSACTION_ERROR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.gni.Cq;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.Nic;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.ReturnCode;
import io.fauxbric.gni.Statistic;
import io.fauxbric.gni.Ugni;
import io.fauxbric.gni.device.SimCq;
import io.fauxbric.gni.device.SimUgni;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs, domains, and what becomes of handles that are closed. */
class DomainTest {
    private final Rig rig = Rig.pair();
    private final Side a = rig.a();

    @ParameterizedTest
    @CsvSource({
        "aries, 2, false",
        "aries, 3, true",
        "aries, 253, true",
        "aries, 254, false",
        "aries, 255, true",
        "gemini, 255, false"
    })
    void usersHavePtagsFrom3To253AndAriesFindsOne(String model, int ptag, boolean allowed) {
        Ugni ugni = Rig.of("pair:" + model, "node2", 0).a().ugni;
        if (allowed) {
            assertThat(ugni.createDomain(1, new Job(ptag, 77), Set.of())
                            .attach()
                            .peer()
                            .instance())
                    .isOne();
        } else {
            refused(INVALID_PARAM, () -> ugni.createDomain(1, new Job(ptag, 77), Set.of()));
        }
    }

    @Test
    void aCookieKeepsThePtagThatItWasGiven() {
        SimUgni ugni = (SimUgni) a.ugni;
        refused(NO_MATCH, () -> ugni.ptagOf(77));
        for (int cookie : List.of(77, 78, Job.LAUNCHED.cookie())) {
            ugni.createDomain(5, new Job(Job.FIND_PTAG, cookie), Set.of()).attach();
        }
        assertThat(List.of(ugni.ptagOf(77), ugni.ptagOf(78), ugni.ptagOf(Job.LAUNCHED.cookie())))
                .containsExactly(3, 4, Job.LAUNCHED.ptag());
        refused(PERMISSION_ERROR, ugni.createDomain(6, new Job(9, 77), Set.of())::attach);
    }

    @ParameterizedTest
    @CsvSource({"aries, 7, SUCCESS", "aries, 8, SUCCESS", "gemini, 7, SUCCESS", "gemini, 8, TRANSACTION_ERROR"})
    void onlyGeminiNeedsTheSamePtagAtBothEnds(String model, int farPtag, ReturnCode code) {
        Rig pair = Rig.of("pair:" + model, "node2", 0);
        Nic near = pair.a()
                .ugni
                .createDomain(1, new Job(7, 77), Set.of(DomainMode.ERR_NO_KILL))
                .attach();
        Nic far = pair.b().ugni.createDomain(1, new Job(farPtag, 77), Set.of()).attach();
        Cq cq = near.createCq(1, false);
        pair.towardsB(near, cq)
                .post(Post.of(Post.Type.FMA_PUT, pair.a().region, far.register(pair.b().memory, null), 8));
        assertThat(pair.a().next(cq).code()).isEqualTo(code);
    }

    @Test
    void jobsShareTheDevicesDescriptors() {
        SimUgni ugni = (SimUgni) a.ugni;
        IntStream.range(2, 124).forEach(rig::attach);
        IntStream.range(0, 4)
                .forEach(instance ->
                        ugni.createDomain(instance, new Job(7, 77), Set.of()).attach());
        assertThat(ugni.deviceUsage(Resource.FMA)).isEqualTo(new Resource.Usage(127, 127));
        refused(ERROR_RESOURCE, ugni.createDomain(9, new Job(7, 77), Set.of())::attach);
        refused(ERROR_RESOURCE, () -> ugni.deviceUsage(Resource.MRT));
        refused(ERROR_RESOURCE, () -> rig.used(Resource.GART));
        refused(INVALID_PARAM, () -> rig.used(Resource.NONE));
    }

    @Test
    void aProcessKnowsItsNic() {
        assertThat(List.of(a.ugni.nicAddress(), rig.b().ugni.nicAddress())).containsExactly(0, 1);
        refused(ERROR_RESOURCE, () -> Rig.of("pair", "node2", 0));
    }

    @Test
    void aClosedDomainFreesItsInstanceIdAndRefusesEveryCall() {
        a.nic.reserveSlots(8);
        a.domain.close();
        assertThat(rig.used(Resource.MDD)).isZero();
        Stream.<Runnable>of(
                        a.domain::attach,
                        () -> a.nic.createCq(1, false),
                        () -> a.nic.createEndpoint(null),
                        () -> a.nic.register(a.memory, null),
                        () -> a.nic.reserveSlots(1),
                        a.nic::probeDatagrams,
                        () -> a.nic.setMaxRetransmits(1),
                        () -> a.nic.statistic(Statistic.SMSG_REQ_STALL),
                        a.sent::poll,
                        a.endpoint::unbind)
                .forEach(call -> refused(INVALID_PARAM, call));
        assertThat(rig.attach(1).peer().instance()).isOne();
    }

    @Test
    void aClosedEndpointRefusesEveryCall() {
        rig.scene().withMailboxes(2, 64);
        Endpoint closed = a.endpoint;
        refused(INVALID_PARAM, () -> closed.bind(a.nic.peer()));
        closed.close();
        Stream.<Runnable>of(
                        () -> closed.bind(a.nic.peer()),
                        closed::unbind,
                        () -> closed.setEventData(1, 2),
                        () -> closed.postDatagram(1, new byte[0], 0),
                        () -> closed.testDatagram(1),
                        closed::cancelDatagram,
                        () -> closed.openMailboxes(a.mailbox(2, 64), a.mailbox(2, 64)),
                        () -> closed.send(new byte[1], 1, 1),
                        () -> closed.nextMessage(1),
                        closed::close)
                .forEach(call -> refused(INVALID_PARAM, call));
    }

    @Test
    void aClosedCqIsGivenBackAndRefusesEveryCall() {
        SimCq closed = (SimCq) a.nic.createCq(1, false);
        CqEvent event = rig.put();
        closed.close();
        assertThat(rig.used(Resource.CQ)).isEqualTo(2);
        Stream.<Runnable>of(
                        closed::poll,
                        closed::test,
                        () -> closed.completed(event),
                        closed::close,
                        () -> a.nic.createEndpoint(closed))
                .forEach(call -> refused(INVALID_PARAM, call));
    }

    @Test
    void aCqHasFromOneEntryToWhatAnEventCanNumber() {
        refused(INVALID_PARAM, () -> a.nic.createCq(0, false));
        refused(ERROR_NOMEM, () -> a.nic.createCq(1 << 24, false));
        assertThat(a.nic.createCq((1 << 24) - 1, false).poll()).isEmpty();
    }

    @Test
    void eventsFailEachKindOfCall() {
        rig.scene().withMailboxes(2, 64);
        Map<String, List<Runnable>> calls = Map.of(
                "open_device", List.of(() -> rig.attach(2)),
                "create_cq", List.of(() -> a.nic.createCq(1, false)),
                "create_qp", List.of(() -> a.nic.createEndpoint(null)),
                "dereg_mr", List.of(() -> a.nic.deregister(a.region.handle())),
                "post_send", List.of(rig::put, () -> a.endpoint.send(new byte[1], 1, 1)));
        calls.forEach((verb, each) -> {
            rig.after("fail every " + verb + " on node1/kgni0 with EPERM");
            each.forEach(call -> refused(PERMISSION_ERROR, call));
        });
    }

    @ParameterizedTest
    @ValueSource(strings = {"device remove", "device fatal"})
    void aDeadNicMakesNothing(String event) {
        rig.after(event + " node1/kgni0");
        refused(ERROR_RESOURCE, () -> a.nic.createCq(1, false));
    }

    @ParameterizedTest
    @CsvSource({
        "DUAL_EVENTS, RETRY_EXC_ERR, false",
        "DUAL_EVENTS, FATAL_ERR, true",
        "ERR_ALL_KILL, RETRY_EXC_ERR, true",
        "ERR_NO_KILL, FATAL_ERR, false"
    })
    void theModesSayWhichErrorsKill(DomainMode mode, String error, boolean kills) {
        for (boolean message : List.of(false, true)) {
            Rig pair = Rig.pair().after("complete 2nd send on node1/kgni0 with " + error);
            Nic nic = pair.attach(2, mode);
            nic.setMaxRetransmits(0);
            Cq cq = nic.createCq(4, false);
            Endpoint endpoint = pair.towardsB(nic, cq);
            endpoint.openMailboxes(pair.a().mailbox(2, 64), pair.b().mailbox(2, 64));
            Supplier<ReturnCode> request = () -> {
                if (message) {
                    endpoint.send(new byte[1], 1, 1);
                } else {
                    endpoint.post(pair.scene().move(Post.Type.FMA_PUT, 8));
                }
                return pair.a().next(cq).code();
            };
            assertThat(request.get()).isEqualTo(SUCCESS);
            if (kills) {
                assertThatThrownBy(request::get).hasMessageContainingAll("killed this process: the ");
                assertThat(pair.used(Resource.CQ)).isZero();
            } else {
                assertThat(request.get()).isEqualTo(TRANSACTION_ERROR);
            }
        }
        refused(INVALID_PARAM, () -> rig.attach(2, DomainMode.ERR_NO_KILL, DomainMode.ERR_ALL_KILL));
    }

    @Test
    void waitingForNothingTimesOut() {
        refused(TIMEOUT, () -> a.next(a.sent));
    }
}
