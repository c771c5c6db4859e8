package io.fauxbric.subnet;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.Errno;
import io.fauxbric.core.time.Clock;
import io.fauxbric.subnet.wire.Mad;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One user of a port's MAD service. It sends its requests again until they are answered or time out. */
public final class Agent implements AutoCloseable {
    /** Called with the cluster's lock held, perhaps before {@link #send} returns. */
    public interface Listener {
        void received(Datagram datagram);

        void timedOut(Datagram request);
    }

    private static final long NANOS_PER_MILLI = 1_000_000;

    private static final class Pending {
        final Datagram request;
        final long timeoutNanos;
        long retriesLeft;
        Clock.@Nullable Timer timer;

        Pending(Datagram request, long timeoutMillis, long retries) {
            this.request = request;
            this.timeoutNanos = timeoutMillis * NANOS_PER_MILLI;
            this.retriesLeft = retries;
        }

        void stopTimer() {
            if (timer != null) {
                timer.cancel();
            }
        }
    }

    final AdapterPort port;
    final Registration registration;

    private final Management management;
    private final int id;
    private final Listener listener;

    /** By class and the low half of the transaction id. */
    private final Map<Long, Pending> pending = new HashMap<>();

    Agent(Management management, AdapterPort port, int id, Registration registration, Listener listener) {
        this.management = management;
        this.port = port;
        this.id = id;
        this.registration = registration;
        this.listener = listener;
    }

    /**
     * Sends a MAD, whose bytes it takes over. The high half of a request's transaction id becomes the agent's own.
     *
     * @param timeoutMillis how long to wait for a response after each try; zero to expect none
     */
    public void send(Datagram datagram, long timeoutMillis, long retries) {
        byte[] mad = frame(datagram.mad());
        Datagram framed = datagram.with(mad);
        if (Mad.CLASS.get(mad) == Mad.CLASS_DIRECTED && registration.qp() == 0) {
            DirectedRoute.check(port, mad);
        }
        if (!Mad.isResponse(mad)) {
            Mad.TRANSACTION_HIGH.set(mad, id);
        }
        if (timeoutMillis == 0 || Mad.isResponse(mad)) {
            transmit(framed);
            return;
        }
        Pending request = new Pending(framed, timeoutMillis, retries);
        Long key = key(mad);
        if (pending.putIfAbsent(key, request) != null) {
            throw Errno.EINVAL.because("a request with this transaction id is still under way");
        }
        attempt(key, request);
    }

    private byte[] frame(byte[] message) {
        if (registration.rmpp() && Rmpp.isActive(message)) {
            return Rmpp.frame(message);
        }
        if (message.length > Mad.BYTES) {
            throw Errno.EINVAL.because("a MAD has " + Mad.BYTES + " bytes");
        }
        return message.length == Mad.BYTES ? message : Arrays.copyOf(message, Mad.BYTES);
    }

    private void transmit(Datagram datagram) {
        // A port throws away what comes from the wrong queue pair for its class.
        if (Mad.isSubnetClass(Mad.CLASS.get(datagram.mad())) == (registration.qp() == 0)) {
            management.transit.send(port, datagram.with(datagram.mad().clone()));
        }
    }

    private void attempt(Long key, Pending request) {
        transmit(request.request);
        // The model's own agents have answered by now, so a timer is rare.
        if (pending.get(key) == request) {
            request.timer = management.cluster.clock().schedule(request.timeoutNanos, () -> {
                if (request.retriesLeft-- > 0) {
                    attempt(key, request);
                } else {
                    pending.remove(key);
                    listener.timedOut(request.request);
                }
            });
        }
    }

    /** Takes a MAD that has reached the port if it is for this agent. */
    boolean offer(Datagram datagram) {
        byte[] mad = datagram.mad();
        if (Mad.isResponse(mad)) {
            Pending request = Mad.TRANSACTION_HIGH.get(mad) == id ? pending.remove(key(mad)) : null;
            if (request == null) {
                return false;
            }
            request.stopTimer();
        } else if (!registration.takes(mad)) {
            return false;
        }
        // An agent without RMPP acknowledges nothing, so it gets no further than the first segment.
        boolean whole = mad.length == Mad.BYTES || registration.rmpp();
        listener.received(whole ? datagram : datagram.with(Arrays.copyOf(mad, Mad.BYTES)));
        return true;
    }

    private static long key(byte[] mad) {
        return (long) Mad.CLASS.get(mad) << Integer.SIZE | (Mad.TRANSACTION.getLong(mad) & 0xffff_ffffL);
    }

    @Override
    public void close() {
        pending.values().forEach(Pending::stopTimer);
        pending.clear();
        management.unregister(this);
    }
}
