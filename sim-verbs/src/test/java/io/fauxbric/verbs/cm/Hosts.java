package io.fauxbric.verbs.cm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.AdapterModel;
import io.fauxbric.core.catalogue.Catalogue;
import io.fauxbric.core.spec.ClusterSpec;
import io.fauxbric.core.time.Clock;
import io.fauxbric.verbs.QpType;
import io.fauxbric.verbs.device.VerbsCluster;
import java.net.InetAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Two nodes on virtual time, and identifiers on them that keep their events. */
final class Hosts {
    static final int PORT = 7471;

    /** An identifier with the events that it has not been asked for, and the requests that it has admitted. */
    final class End implements CmHandler {
        final CmId id;
        final Deque<CmEvent> events = new ArrayDeque<>();
        final Deque<End> requests = new ArrayDeque<>();
        int backlog = Integer.MAX_VALUE;

        End(Function<CmHandler, CmId> id) {
            this.id = id.apply(this);
        }

        @Override
        public void handle(CmEvent event) {
            events.add(event);
        }

        @Override
        public Optional<CmHandler> admit(CmId connection, CmEvent request) {
            if (requests.size() >= backlog) {
                return Optional.empty();
            }
            requests.add(new End(handler -> connection));
            requests.getLast().handle(request);
            return Optional.of(requests.getLast());
        }

        /** Runs the clock until the next event, which must be this one. */
        CmEvent expect(CmEvent.Type type, int status) {
            while (events.isEmpty()) {
                assertThat(cluster.clock().step(Clock.NEVER))
                        .as("a timer that could bring %s", type)
                        .isTrue();
            }
            CmEvent event = events.remove();
            assertThat(event).extracting(CmEvent::type, CmEvent::status).containsExactly(type, status);
            return event;
        }

        CmEvent expect(CmEvent.Type type) {
            return expect(type, 0);
        }

        CmEvent expect(CmEvent.Type type, Errno failure) {
            return expect(type, -failure.number());
        }

        End request() {
            manager.settle();
            return requests.remove();
        }
    }

    record Connected(End client, End server) {}

    final Cluster cluster;
    final VerbsCluster verbs;
    final ConnectionManager manager;

    Hosts(String model) {
        this(Catalogue.adapter(model));
    }

    Hosts(AdapterModel model) {
        cluster = new Cluster(ClusterSpec.pair(model));
        verbs = new VerbsCluster(cluster);
        manager = new ConnectionManager(cluster, verbs);
    }

    static CmAddress ip(String address, int port) {
        return CmAddress.of(InetAddress.ofLiteral(address), port);
    }

    static ConnectionParameters parameters(int qp, int privateBytes) {
        return ConnectionParameters.datagram(qp, 0, new PrivateData(new byte[privateBytes]));
    }

    AdapterPort port(String node) {
        return cluster.node(node).adapters().getFirst().port(1);
    }

    CmAddress address(String node) {
        return CmAddress.of(
                port(node).netdev().orElseThrow().addresses().getFirst().address(), PORT);
    }

    long millis() {
        return TimeUnit.NANOSECONDS.toMillis(cluster.clock().nanos());
    }

    End create(String node, PortSpace space) {
        Optional<QpType> type = Optional.of(space == PortSpace.TCP || space == PortSpace.IB ? QpType.RC : QpType.UD);
        return new End(handler -> manager.createId(cluster.node(node), space, type, handler));
    }

    End listener(PortSpace space, CmAddress address) {
        End end = create("node2", space);
        end.id.bind(address);
        end.id.listen();
        return end;
    }

    End listener() {
        return listener(PortSpace.TCP, ip("0.0.0.0", PORT));
    }

    End resolved(PortSpace space, CmAddress target) {
        End end = create("node1", space);
        end.id.resolveAddress(new CmAddress.None(), target, 2000);
        end.expect(CmEvent.Type.ADDR_RESOLVED);
        return end;
    }

    End routed(PortSpace space, CmAddress target) {
        End end = resolved(space, target);
        end.id.resolveRoute(2000);
        end.expect(CmEvent.Type.ROUTE_RESOLVED);
        return end;
    }

    End routed() {
        return routed(PortSpace.TCP, address("node2"));
    }

    /** On InfiniBand or RoCE, where no QP need stand behind a number. */
    Connected connect(End client, End listener) {
        client.id.connect(parameters(11, 0));
        End server = listener.request();
        server.expect(CmEvent.Type.CONNECT_REQUEST);
        server.id.accept(Optional.of(parameters(22, 0)));
        client.expect(CmEvent.Type.CONNECT_RESPONSE);
        client.id.accept(Optional.empty());
        server.expect(CmEvent.Type.ESTABLISHED);
        return new Connected(client, server);
    }

    /** No event comes however long they wait. */
    void assertQuiet(End... ends) {
        cluster.clock().advance(Duration.ofHours(1));
        assertThat(ends).allSatisfy(end -> assertThat(end.events).isEmpty());
    }

    static void assertRefused(Errno errno, ThrowingCallable call) {
        assertThatThrownBy(call).hasMessageStartingWith(errno + ":");
    }
}
