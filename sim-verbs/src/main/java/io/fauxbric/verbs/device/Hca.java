package io.fauxbric.verbs.device;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.ClusterLock;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.catalogue.Attributes;
import io.fauxbric.core.catalogue.Protocol;
import io.fauxbric.core.fault.LinkFaults;
import io.fauxbric.core.time.Clock;
import io.fauxbric.verbs.AsyncEvent;
import io.fauxbric.verbs.Opcode;
import io.fauxbric.verbs.QpType;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;

/** The verbs side of one adapter: what all of its contexts share. Guarded by the cluster's lock. */
public final class Hca {
    /** Lower numbers belong to the management QPs and to the kernel's own users. */
    private static final int FIRST_QP = 0x100;

    private static final int LAST_QP = 0xff_fffe;

    private final VerbsCluster verbs;
    private final Adapter adapter;
    private final Set<SimContext> contexts = new LinkedHashSet<>();
    private final Map<Integer, SimQp> qps = new HashMap<>();
    private final Map<Attribute<Integer>, Integer> inUse = new HashMap<>();
    private final KeyTable keys;
    private int nextQp;

    final ClusterLock lock;
    final Clock clock;
    final Calls calls;
    final LinkFaults links;
    final boolean iwarp;
    final boolean packetTypeInSl;
    final boolean notifiesOfUnpolled;
    final long maxMessageBytes;
    final int completionDataBytes;

    Hca(VerbsCluster verbs, Adapter adapter) {
        this.verbs = verbs;
        this.adapter = adapter;
        this.lock = verbs.cluster().lock();
        this.clock = verbs.cluster().clock();
        this.calls = new Calls(adapter);
        this.links = verbs.cluster().faults().links();
        this.iwarp = get(Attributes.PROTOCOL) == Protocol.IWARP;
        this.packetTypeInSl = adapter.model().find(Attributes.PACKET_TYPE_IN_SL).orElse(false);
        this.completionDataBytes =
                adapter.model().find(Attributes.COMPLETION_DATA).orElse(0);
        this.notifiesOfUnpolled =
                adapter.model().find(Attributes.NOTIFIES_OF_UNPOLLED).orElse(false);
        this.maxMessageBytes = get(Attributes.MAX_MSG_SZ);
        // Adapters start at different numbers, so a program that sends its own QP number or key for its peer's fails.
        int spread = new SplittableRandom(adapter.path().hashCode()).nextInt(0x1000);
        this.nextQp = FIRST_QP + spread;
        this.keys = new KeyTable(1 + spread);
        adapter.addListener(this::changed);
        verbs.cluster().faults().of(adapter).onFatal(() -> report(AsyncEvent.Type.DEVICE_FATAL, 0));
    }

    public Adapter adapter() {
        return adapter;
    }

    public Calls calls() {
        return calls;
    }

    VerbsCluster verbs() {
        return verbs;
    }

    KeyTable keys() {
        return keys;
    }

    <T> T get(Attribute<T> attribute) {
        return adapter.model().get(attribute);
    }

    boolean has(DeviceFeature feature) {
        return (get(Attributes.DEVICE_CAP_FLAGS) & feature.flag) != 0;
    }

    /** Whether its queue pairs of this type take requests of this kind. */
    public boolean offers(QpType type, Opcode opcode) {
        return switch (opcode) {
            case SEND -> true;
            case SEND_WITH_IMMEDIATE -> !iwarp;
            case RDMA_WRITE -> type != QpType.UD;
            case RDMA_WRITE_WITH_IMMEDIATE -> type != QpType.UD && !iwarp;
            case RDMA_READ -> type == QpType.RC;
            case COMPARE_SWAP, FETCH_ADD -> type == QpType.RC && get(Attributes.ATOMICS);
            case BIND_MW -> type != QpType.UD && has(DeviceFeature.MEM_WINDOW);
            case LOCAL_INVALIDATE -> type != QpType.UD && has(DeviceFeature.MEM_MGT_EXTENSIONS);
            case SEND_WITH_INVALIDATE -> type == QpType.RC && has(DeviceFeature.MEM_MGT_EXTENSIONS);
        };
    }

    public AdapterPort port(int number) {
        if (number < 1 || number > adapter.ports().size()) {
            throw Errno.EINVAL.because(adapter + " has no port " + number);
        }
        return adapter.ports().get(number - 1);
    }

    /** Checks a size that a program asks for against one of the adapter's limits. */
    int within(Attribute<Integer> limit, int asked) {
        if (Integer.compareUnsigned(asked, get(limit)) > 0) {
            throw Errno.EINVAL.because(Integer.toUnsignedString(asked) + " is more than " + limit + ", " + get(limit));
        }
        return asked;
    }

    void take(Attribute<Integer> limit) {
        // Older drivers keep address handles in the program alone, and report no limit for them.
        boolean unlimited = limit.equals(Attributes.MAX_AH) && get(limit) == 0;
        if (!unlimited && inUse.getOrDefault(limit, 0) >= get(limit)) {
            throw (get(limit) == 0 ? Errno.EOPNOTSUPP : Errno.ENOMEM)
                    .because(adapter + " has reached " + limit + ", " + get(limit));
        }
        inUse.merge(limit, 1, Integer::sum);
    }

    void giveBack(Attribute<Integer> limit) {
        inUse.merge(limit, -1, Integer::sum);
    }

    public Optional<SimQp> findQp(int number) {
        return Optional.ofNullable(qps.get(number));
    }

    /** Numbers are not used again soon, so late packets do not reach a new QP. */
    int addQp(SimQp qp) {
        int number;
        do {
            number = nextQp;
            nextQp = nextQp == LAST_QP ? FIRST_QP : nextQp + 1;
        } while (qps.putIfAbsent(number, qp) != null);
        return number;
    }

    void removeQp(int number) {
        qps.remove(number);
    }

    void addContext(SimContext context) {
        contexts.add(context);
    }

    void removeContext(SimContext context) {
        contexts.remove(context);
    }

    private void changed(Adapter.Change change, int port) {
        AsyncEvent.Type type = switch (change) {
            case PORT_ACTIVE -> AsyncEvent.Type.PORT_ACTIVE;
            case PORT_ERROR -> AsyncEvent.Type.PORT_ERR;
            case GID_CHANGE -> AsyncEvent.Type.GID_CHANGE;
            case LID_CHANGE -> AsyncEvent.Type.LID_CHANGE;
            case PKEY_CHANGE -> AsyncEvent.Type.PKEY_CHANGE;
            case SM_CHANGE -> AsyncEvent.Type.SM_CHANGE;
            case CLIENT_REREGISTER -> AsyncEvent.Type.CLIENT_REREGISTER;
            case REMOVED -> AsyncEvent.Type.DEVICE_FATAL;
        };
        report(type, port);
    }

    private void report(AsyncEvent.Type type, int port) {
        calls.reported(type, port);
        contexts.forEach(context -> context.door().asyncEvent(type, null, port));
        if (type == AsyncEvent.Type.DEVICE_FATAL) {
            List.copyOf(qps.values()).forEach(SimQp::fail);
        }
    }
}
