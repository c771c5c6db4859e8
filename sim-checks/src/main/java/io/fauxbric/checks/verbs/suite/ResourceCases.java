package io.fauxbric.checks.verbs.suite;

import static io.fauxbric.checks.verbs.suite.Cases.EVERY;
import static io.fauxbric.checks.verbs.suite.Cases.RC;

import io.fauxbric.checks.verbs.bench.End;
import io.fauxbric.checks.verbs.bench.Memory;
import io.fauxbric.core.base.Errno;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.QpAttribute;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpCapacity;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.QueuePair;
import io.fauxbric.verbs.SendRequest;
import io.fauxbric.verbs.Sge;
import io.fauxbric.verbs.VerbsContext;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Making and freeing objects, and the adapter's limits. */
final class ResourceCases {
    private ResourceCases() {}

    static void addTo(Cases cases) {
        cases.add(
                RC,
                "a port that does not exist cannot be queried",
                "ibv_query_port(3)",
                s -> s.expectRefusal(
                        Errno.EINVAL,
                        () -> s.target.context().queryPort(s.target.device().ports() + 1)));
        cases.add(
                RC,
                "the first P_Key is of the default partition",
                "ibv_query_pkey(3)",
                s -> s.expectValue("partition", s.target.context().queryPkey(s.target.port(), 0) & 0x7fff, 0x7fff));
        cases.add(RC, "a domain and a CQ in use cannot be freed", "ibv_alloc_pd(3), ibv_create_cq(3)", s -> {
            s.expectRefusal(Errno.EBUSY, s.bench.domain::close);
            s.expectRefusal(Errno.EBUSY, s.a.cq::close);
        });
        cases.add(RC, "remote write and atomic rights need local write", "ibv_reg_mr(3)", s -> {
            for (Access access : List.of(Access.REMOTE_WRITE, Access.REMOTE_ATOMIC)) {
                s.expectRefusal(
                        Errno.EINVAL, () -> s.bench.own(s.bench.domain.register(s.memory.bytes(), Set.of(access))));
            }
        });
        cases.add(RC, "a CQ is as large as asked for, up to the limit", "ibv_create_cq(3), ibv_query_device(3)", s -> {
            VerbsContext context = s.target.context();
            s.expectValue("large enough", s.bench.own(context.createCq(100)).capacity() >= 100, true);
            s.expectRefusal(Errno.EINVAL, () -> s.bench.own(context.createCq(0)));
            s.expectRefusal(
                    Errno.EINVAL,
                    () -> s.bench.own(context.createCq(s.target.device().maxCqe() + 1)));
        });
        cases.add(EVERY, "a QP is as large as asked for", "ibv_create_qp(3)", s -> {
            QpCapacity got = create(s, new QpCapacity(5, 9, 2, 3, 20)).capacity();
            s.expectValue(
                    "large enough",
                    got.sendRequests() >= 5
                            && got.receiveRequests() >= 9
                            && got.sendSge() >= 2
                            && got.receiveSge() >= 3
                            && got.inlineBytes() >= 20,
                    true);
        });
        cases.add(RC, "a QP past the limits is refused", "ibv_query_device(3)", s -> {
            // Adapters round their limits down, so these are well past.
            int requests = 2 * s.target.device().maxQpWr();
            int pieces = 4 * s.target.device().maxSge();
            s.expectRefusal(() -> create(s, new QpCapacity(requests, 1, 1, 1, 0)));
            s.expectRefusal(() -> create(s, new QpCapacity(1, requests, 1, 1, 0)));
            s.expectRefusal(() -> create(s, new QpCapacity(1, 1, pieces, 1, 0)));
            s.expectRefusal(() -> create(s, new QpCapacity(1, 1, 1, pieces, 0)));
            s.expectRefusal(() -> create(s, new QpCapacity(1, 1, 1, 1, 1 << 20)));
        });
        cases.connected(EVERY, "too long a scatter list is refused", "ibv_create_qp(3)", s -> {
            s.expectRefusal(() ->
                    s.post(s.a, SendRequest.send(1, pieces(s, s.a.qp.capacity().sendSge() + 1))));
            s.expectRefusal(() -> s.receive(s.b, 2, pieces(s, s.b.qp.capacity().receiveSge() + 1)));
            s.expectTraffic(s.a, 3);
        });
        cases.connected(EVERY, "too much inline data is refused", "ibv_create_qp(3)", s -> {
            MemorySegment data = s.memory.bytes().asSlice(0, s.a.qp.capacity().inlineBytes() + 1);
            s.expectRefusal(() -> s.post(s.a, SendRequest.send(1).withInline(data)));
        });
        cases.connected(EVERY, "a full receive queue refuses more", "ibv_create_qp(3), ibv_post_recv(3)", s -> {
            int capacity = s.b.qp.capacity().receiveRequests();
            IntStream.range(0, capacity).forEach(id -> s.receive(s.b, id));
            s.expectRefusal(Errno.ENOMEM, () -> s.receive(s.b, capacity));
        });
        cases.add(RC, "a full send queue refuses more", "ibv_create_qp(3), ibv_post_send(3)", s -> {
            s.connect(s.a, Scene.set(QpAttribute.DEST_QP, s.bench.unusedQpNumber(s.a)), s.b, QpAttributes.NONE);
            int capacity = s.a.qp.capacity().sendRequests();
            IntStream.range(0, capacity).forEach(id -> s.send(s.a, id, 8));
            s.expectRefusal(Errno.ENOMEM, () -> s.send(s.a, capacity, 8));
        });
        cases.add(
                RC, "unsignalled requests keep their slots", "mlx5_parse_cqe in rdma-core's providers/mlx5/cq.c", s -> {
                    End c = s.third(QpConfig::withSelectiveSignalling);
                    int capacity = c.qp.capacity().sendRequests();
                    IntStream.range(0, capacity).forEach(id -> s.post(c, SendRequest.write(id, s.remote())));
                    s.expect();
                    s.expectRefusal(Errno.ENOMEM, () -> s.post(c, SendRequest.write(capacity, s.remote())));
                });
    }

    private static QueuePair create(Scene s, QpCapacity capacity) {
        return s.bench.own(s.bench.domain.createQp(QpConfig.of(s.type, s.a.cq).withCapacity(capacity)));
    }

    private static Sge[] pieces(Scene s, int count) {
        return Collections.nCopies(count, s.local(Memory.LOCAL, 1)).toArray(Sge[]::new);
    }
}
