package io.fauxbric.checks.gni;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.core.Cluster;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.EventSchedule;
import io.fauxbric.core.time.Clock;
import io.fauxbric.gni.Cq;
import io.fauxbric.gni.CqEvent;
import io.fauxbric.gni.DomainMode;
import io.fauxbric.gni.Endpoint;
import io.fauxbric.gni.GniException;
import io.fauxbric.gni.Job;
import io.fauxbric.gni.Nic;
import io.fauxbric.gni.Post;
import io.fauxbric.gni.Resource;
import io.fauxbric.gni.ReturnCode;
import io.fauxbric.gni.device.GniCluster;
import io.fauxbric.scenarios.Scenarios;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A cluster on virtual time, and two sides on it that are bound to each other. */
record Rig(Cluster cluster, GniCluster gni, Scene scene) {
    static Rig of(String scenario, String far, long seed) {
        Cluster cluster = new Cluster(Scenarios.load(scenario).cluster(), Clock.virtual(), seed);
        GniCluster gni = new GniCluster(cluster);
        return new Rig(cluster, gni, new Scene(new Side(gni.open("node1"), 1), new Side(gni.open(far), 1)));
    }

    static Rig pair() {
        return of("pair:aries", "node2", 0);
    }

    static void refused(ReturnCode code, Runnable call) {
        assertThatThrownBy(call::run)
                .isInstanceOfSatisfying(
                        GniException.class, e -> assertThat(e.code()).isEqualTo(code));
    }

    Side a() {
        return scene.a();
    }

    Side b() {
        return scene.b();
    }

    Rig after(String event) {
        new EventSchedule(cluster).add(Event.parse(event));
        return this;
    }

    /** Lets longer pass than anything but a datagram's time-out takes. */
    void rest() {
        cluster.clock().advance(Duration.ofMillis(100));
    }

    long nanos() {
        return cluster.clock().nanos();
    }

    /** Another domain of a's process. */
    Nic attach(int instance, DomainMode... modes) {
        return a().ugni.createDomain(instance, Job.LAUNCHED, Set.of(modes)).attach();
    }

    Endpoint towardsB(Nic nic, Cq cq) {
        Endpoint endpoint = nic.createEndpoint(cq);
        endpoint.bind(b().nic.peer());
        return endpoint;
    }

    long used(Resource resource) {
        return a().ugni.usage(Job.LAUNCHED.ptag(), resource).used();
    }

    /** What a queue holds once all has landed. */
    List<CqEvent> drain(Cq cq) {
        rest();
        return Stream.generate(cq::poll)
                .takeWhile(Optional::isPresent)
                .map(Optional::orElseThrow)
                .toList();
    }

    CqEvent put() {
        return a().finish(scene.move(Post.Type.FMA_PUT, 0).ordered());
    }

    List<Long> order(IntFunction<Post> posts) {
        Side a = a();
        IntStream.range(0, 32).forEach(i -> a.endpoint.post(posts.apply(i).withId(i)));
        return Stream.generate(() -> a.sent.completed(a.next(a.sent)).id())
                .limit(32)
                .toList();
    }
}
