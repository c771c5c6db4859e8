package io.fauxbric.checks.gni;

import static io.fauxbric.checks.gni.Case.Basis.ASSUMED;
import static io.fauxbric.checks.gni.Case.Basis.CLIENTS;
import static io.fauxbric.checks.gni.Case.Basis.HEADER;
import static io.fauxbric.checks.gni.Scene.expect;
import static io.fauxbric.gni.ReturnCode.ERROR_RESOURCE;
import static io.fauxbric.gni.ReturnCode.INVALID_PARAM;
import static io.fauxbric.gni.ReturnCode.NO_MATCH;
import static io.fauxbric.gni.ReturnCode.SIZE_ERROR;

import io.fauxbric.gni.Datagram;
import io.fauxbric.gni.Endpoint;
import java.util.List;

/** Datagrams. */
final class DatagramCases {
    private static final byte[] PING = {1, 2, 3, 4};
    private static final byte[] PONG = {5, 6, 7, 8};

    static final List<Case> ALL = List.of(
            new Case("two bound datagrams swap their bytes", HEADER, s -> swap(s, s.b().endpoint)),
            new Case(
                    "a wildcard datagram learns who called",
                    HEADER,
                    s -> swap(s, s.b().nic.createEndpoint(null))),
            new Case("a bound partner comes before a wildcard", ASSUMED, s -> {
                Endpoint wildcard = s.b().nic.createEndpoint(null);
                wildcard.postDatagram(3, PONG, 4);
                s.b().endpoint.postDatagram(2, PONG, 4);
                s.a().endpoint.postDatagram(1, PING, 4);
                expect("the bound one", s.b().finishDatagram(s.b().endpoint, 2).state(), Datagram.State.COMPLETED);
                expect("the wildcard", wildcard.testDatagram(3).state(), Datagram.State.PENDING);
            }),
            new Case("bad datagrams are refused", HEADER, s -> {
                Endpoint endpoint = s.a().endpoint;
                expect("129 bytes", SIZE_ERROR, () -> endpoint.postDatagram(1, new byte[129], 4));
                expect("the id -1", INVALID_PARAM, () -> endpoint.postDatagram(-1, PING, 4));
                expect("a test of nothing", NO_MATCH, () -> endpoint.testDatagram(1));
                expect("a cancel of nothing", NO_MATCH, endpoint::cancelDatagram);
                endpoint.postDatagram(1, PING, 4);
                expect("a second post", ERROR_RESOURCE, () -> endpoint.postDatagram(2, PING, 4));
            }),
            new Case("a datagram that does not fit is an error", HEADER, s -> {
                s.a().endpoint.postDatagram(1, PING, 2);
                s.b().endpoint.postDatagram(2, PONG, 4);
                expect("the test", SIZE_ERROR, () -> s.a().finishDatagram(s.a().endpoint, 1));
            }),
            new Case("a cancelled datagram is terminated", HEADER, s -> {
                s.a().endpoint.postDatagram(1, PING, 4);
                s.a().endpoint.cancelDatagram();
                expect("the state", s.a().finishDatagram(s.a().endpoint, 1).state(), Datagram.State.TERMINATED);
            }),
            new Case("the probe reports the bound datagram of a destroyed endpoint", CLIENTS, s -> {
                s.a().endpoint.postDatagram(7, PING, 4);
                s.a().endpoint.close();
                expect("the id", probe(s.a()), 7L);
            }));

    private DatagramCases() {}

    private static void swap(Scene s, Endpoint answerer) {
        s.a().endpoint.postDatagram(1, PING, 4);
        expect("the state alone", s.a().endpoint.testDatagram(1).state(), Datagram.State.PENDING);
        answerer.postDatagram(2, PONG, 4);
        expect("the probed id", probe(s.b()), 2L);
        Datagram heard = s.b().finishDatagram(answerer, 2);
        expect("the caller", heard.peer(), s.a().nic.peer());
        expect("the call", heard.data(), PING);
        expect("the answer", s.a().finishDatagram(s.a().endpoint, 1).data(), PONG);
    }

    private static long probe(Side side) {
        return side.await(() -> side.nic.probeDatagrams().stream().boxed().findFirst());
    }
}
