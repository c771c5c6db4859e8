package io.fauxbric.verbs.cm;

import io.fauxbric.core.Adapter;
import io.fauxbric.core.Node;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One node's connection manager: its identifiers, their ports, and the peers' queue pairs that are connected. */
final class Host {
    /** The changes after which Linux gives up a port's multicast memberships. */
    private static final Set<Adapter.Change> FORGOTTEN_BY_SUBNET =
            Set.of(Adapter.Change.PORT_ERROR, Adapter.Change.LID_CHANGE, Adapter.Change.CLIENT_REREGISTER);

    /** A queue pair on another adapter. A second connection from it shows that the first is stale. */
    record RemoteQp(Adapter adapter, int number) {}

    final ConnectionManager manager;
    final Node node;
    final BoundPorts ports;
    final Set<CmId> ids = new LinkedHashSet<>();
    final Map<RemoteQp, IbConnection> connections = new HashMap<>();

    Host(ConnectionManager manager, Node node) {
        this.manager = manager;
        this.node = node;
        this.ports = new BoundPorts(manager.random());
        node.adapters().forEach(adapter -> adapter.addListener((change, port) -> changed(adapter, change, port)));
    }

    private void changed(Adapter adapter, Adapter.Change change, int port) {
        for (CmId id : List.copyOf(ids)) {
            id.attachment()
                    .map(Attachment::port)
                    .filter(own -> own.device() == adapter)
                    .ifPresent(own -> {
                        if (change == Adapter.Change.REMOVED) {
                            id.report(CmEvent.of(CmEvent.Type.DEVICE_REMOVAL));
                            id.destroy();
                        } else if (FORGOTTEN_BY_SUBNET.contains(change) && own.number() == port) {
                            List.copyOf(id.memberships).forEach(Membership::portFailed);
                        }
                    });
        }
    }

    /** The identifiers that listen for a service on an adapter, whatever their addresses. */
    List<CmId> listeners(long serviceId, Adapter adapter) {
        return ports.owners(serviceId).stream()
                .filter(id -> id.isListening()
                        && id.attachment()
                                .map(bound -> bound.port().device() == adapter)
                                .orElse(true))
                .toList();
    }

    Retries retries() {
        return new Retries(manager.cluster().clock());
    }
}
