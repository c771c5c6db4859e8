package io.fauxbric.checks.gni;

import static io.fauxbric.checks.gni.Rig.refused;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.NOT_DONE;
import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.gni.Datagram;
import io.fauxbric.gni.Endpoint;
import java.util.List;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which datagrams meet, and how long each is remembered. */
class DatagramTest {
    private static final byte[] NOTHING = {};
    private final Rig rig = Rig.pair();
    private final Side a = rig.a();
    private final Side b = rig.b();

    private Datagram.State state(Endpoint endpoint, long id) {
        rig.rest();
        return endpoint.testDatagram(id).state();
    }

    private Endpoint wildcard(long id) {
        Endpoint endpoint = b.nic.createEndpoint(null);
        endpoint.postDatagram(id, NOTHING, 128);
        return endpoint;
    }

    @Test
    void callersWaitAtTheirPeerAndEachWildcardTakesTheOldest() {
        Endpoint second = rig.towardsB(rig.attach(2), a.sent);
        a.endpoint.postDatagram(1, new byte[128], 0);
        rig.rest();
        second.postDatagram(2, NOTHING, 0);
        rig.rest();
        refused(NOT_DONE, a.endpoint::unbind);
        assertThat(wildcard(3).testDatagram(3).data()).hasSize(128);
        assertThat(state(second, 2)).isEqualTo(Datagram.State.PENDING);
        assertThat(wildcard(4).testDatagram(4).peer().instance()).isEqualTo(2);
        a.endpoint.unbind();
    }

    @Test
    void anEndpointHasOneDatagramAndAPeerOneExchange() {
        Endpoint listener = wildcard(1);
        refused(ERROR_RESOURCE, () -> listener.postDatagram(2, NOTHING, 0));
        refused(INVALID_PARAM, () -> listener.testDatagram(-1));
        listener.cancelDatagram();
        a.endpoint.postDatagram(1, NOTHING, 0);
        refused(ERROR_RESOURCE, () -> rig.towardsB(a.nic, a.sent).postDatagram(2, NOTHING, 0));
        listener.postDatagram(2, NOTHING, 0);
        assertThat(state(listener, 2)).isEqualTo(Datagram.State.COMPLETED);
    }

    @Test
    void aCancelledCallMeetsNobodyWhetherOrNotItHadArrived() {
        a.endpoint.postDatagram(1, NOTHING, 0);
        a.endpoint.cancelDatagram();
        rig.rest();
        a.endpoint.postDatagram(2, NOTHING, 0);
        rig.rest();
        a.endpoint.cancelDatagram();
        assertThat(state(wildcard(3), 3)).isEqualTo(Datagram.State.PENDING);
    }

    @Test
    void aCallToItsOwnDomainDoesNotAnswerItself() {
        Endpoint own = a.nic.createEndpoint(null);
        own.bind(a.nic.peer());
        own.postDatagram(1, NOTHING, 0);
        assertThat(state(own, 1)).isEqualTo(Datagram.State.PENDING);
    }

    @Test
    void aProbeTakesNothingUnlessTheEndpointIsGone() {
        a.endpoint.postDatagram(1, NOTHING, 0);
        a.endpoint.cancelDatagram();
        assertThat(List.of(a.nic.probeDatagrams(), a.nic.probeDatagrams())).containsOnly(OptionalLong.of(1));
        a.endpoint.postDatagram(2, NOTHING, 0);
        a.endpoint.close();
        assertThat(List.of(a.nic.probeDatagrams(), a.nic.probeDatagrams()))
                .containsExactly(OptionalLong.of(2), OptionalLong.empty());
    }

    @ParameterizedTest
    @CsvSource({"9, COMPLETED", "10, TIMEOUT"})
    void aCallIsTriedTenTimes(int drops, Datagram.State state) {
        rig.after("link drop node1/kgni0/1 " + drops + " packets");
        wildcard(2);
        a.endpoint.postDatagram(1, NOTHING, 0);
        assertThat(a.finishDatagram(a.endpoint, 1).state()).isEqualTo(state);
        assertThat(rig.nanos()).isBetween(900_000_000L, 901_000_000L);
    }
}
