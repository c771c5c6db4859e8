package io.fauxbric.verbs.cm;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.Errno;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One end of a service ID resolution (SIDR, IBA 12.11), by which a datagram client learns its server's QP and Q_Key. */
final class ServiceLookup implements Exchange {
    private static final int REQUEST_PRIVATE_BYTES = 216;
    private static final int REPLY_PRIVATE_BYTES = 136;

    // enum ib_cm_sidr_status
    private static final int SUCCESS = 0;
    private static final int UNSUPPORTED = 1;
    private static final int REJECTED = 2;

    private final CmId id;
    private final PathRecord path;
    private final Retries retries;

    /** The end that asked, until this one has answered it. */
    private @Nullable ServiceLookup client;

    private @Nullable ServiceLookup server;
    private boolean asking;

    private ServiceLookup(CmId id, PathRecord path, @Nullable ServiceLookup client) {
        this.id = id;
        this.path = path;
        this.client = client;
        this.retries = id.host.retries();
    }

    static ServiceLookup request(CmId id, PathRecord path, ConnectionParameters parameters) {
        PrivateData data = parameters.privateData().fill(Arrival.privateRoom(id, REQUEST_PRIVATE_BYTES));
        ServiceLookup lookup = new ServiceLookup(id, path, null);
        lookup.asking = true;
        lookup.retries.start(
                IbTimes.RESPONSE_MILLIS,
                IbTimes.RETRIES,
                () -> id.host.manager.sendMad(
                        id.attached(),
                        path,
                        port -> id.findListeners(port, listeners -> lookup.requestArrived(port, listeners, data))),
                () -> {
                    lookup.asking = false;
                    id.report(CmEvent.of(CmEvent.Type.UNREACHABLE, Errno.ETIMEDOUT));
                });
        return lookup;
    }

    private void requestArrived(AdapterPort port, List<CmId> listeners, PrivateData data) {
        if (server != null && server.client != null) {
            return;
        }
        PathRecord back = path.reversed(path.packetLifetime());

        server = Arrival.of(id, port, Optional.empty())
                .flatMap(arrival -> arrival.listener(listeners, id.qpType())
                        .flatMap(listener -> listener.spawn(
                                arrival,
                                CmEvent.of(CmEvent.Type.CONNECT_REQUEST, 0, ConnectionParameters.of(data)),
                                child -> new ServiceLookup(child, back, this))))
                .orElse(null);
        if (server == null) {
            Attachment own = id.attached();
            id.host.manager.sendMad(
                    Attachment.first(port, own.transport()).with(own.gidType(), own.pkey()),
                    back,
                    reached -> onReply(
                            listeners.isEmpty() ? UNSUPPORTED : REJECTED,
                            ConnectionParameters.of(PrivateData.NONE.fill(REPLY_PRIVATE_BYTES))));
        }
    }

    @Override
    public void accept(Optional<ConnectionParameters> given) {
        ConnectionParameters parameters = given.orElse(ConnectionParameters.NONE);
        if (parameters.qkey() != 0 && !id.adoptQkey(parameters.qkey())) {
            throw Errno.EINVAL.because("the identifier has another Q_Key");
        }
        int qkey = parameters.qkey() == 0 ? id.useDefaultQkey() : parameters.qkey();
        reply(SUCCESS, parameters.qpNumber(), qkey, parameters.privateData());
    }

    @Override
    public void reject(RejectReason reason, PrivateData data) {
        reply(REJECTED, 0, 0, data);
    }

    private void reply(int status, int qpNumber, int qkey, PrivateData data) {
        ConnectionParameters reply = ConnectionParameters.datagram(qpNumber, qkey, data.fill(REPLY_PRIVATE_BYTES));
        ServiceLookup asker = client;
        if (asker == null) {
            throw Errno.EINVAL.because("no request waits for an answer");
        }
        client = null;
        id.host.manager.sendMad(id.attached(), path, port -> asker.onReply(status, reply));
    }

    private void onReply(int status, ConnectionParameters reply) {
        if (!asking) {
            return;
        }
        asking = false;
        retries.cancel();
        if (status != SUCCESS) {
            id.report(CmEvent.of(CmEvent.Type.UNREACHABLE, status, reply));
        } else if (id.adoptQkey(reply.qkey())) {
            id.report(new CmEvent(
                    CmEvent.Type.ESTABLISHED, 0, reply, id.attached().addressOf(path)));
        } else {
            id.report(CmEvent.of(CmEvent.Type.ADDR_ERROR, Errno.EINVAL));
        }
    }

    @Override
    public void abandon() {
        asking = false;
        retries.cancel();
        if (client != null) {
            reject(RejectReason.CONSUMER, PrivateData.NONE);
        }
    }
}
