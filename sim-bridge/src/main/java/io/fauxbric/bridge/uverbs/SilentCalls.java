package io.fauxbric.bridge.uverbs;

import io.fauxbric.bridge.rxe.Sges;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.trace.Trace;
import io.fauxbric.core.trace.Verb;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.device.SimCq;
import io.fauxbric.verbs.device.SimQp;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Posting a receive and polling, which the provider does without the device. While a fault, a spy or a trace watches them,
 * the shim asks here first, and does as the answer says. If asking itself fails, it goes ahead.
 */
final class SilentCalls {
    private static final int OP_ASK_RECEIVE = 176;
    private static final int OP_ASK_SHARED_RECEIVE = 177;
    private static final int OP_ASK_POLL = 178;
    /** An answer is 0 to go ahead, an errno to fail with, or this for a poll to find nothing. */
    private static final int EMPTY = 0x10000;

    private SilentCalls() {}

    static void serve(Server server, WatchTable watches, Function<Call, Session> sessions) {
        Trace trace = server.cluster().trace();
        trace.onWatchesChanged(() -> watches.ask(
                trace.isWatched(Verb.POST_RECV) || trace.isWatched(Verb.POST_SRQ_RECV),
                trace.isWatched(Verb.POLL_CQ),
                trace.isWatched(Verb.POST_SEND)));
        server.on(OP_ASK_RECEIVE, call -> {
            Session session = sessions.apply(call);
            SimQp qp = session.handles.get((int) call.argument(1), SimQp.class);
            return answer(session, Verb.POST_RECV, qp.number(), receive(call));
        });
        server.on(OP_ASK_SHARED_RECEIVE, call -> answer(sessions.apply(call), Verb.POST_SRQ_RECV, 0, receive(call)));
        server.on(OP_ASK_POLL, call -> {
            Session session = sessions.apply(call);
            SimCq cq = session.handles.get((int) call.argument(1), SimCq.class);
            if (cq.store().size() == 0) {
                return EMPTY;
            }
            session.context.inspector().ifPresent(inspector -> inspector.beforePoll(cq, (int) call.argument(2)));
            return answer(session, Verb.POLL_CQ, 0, null);
        });
    }

    private static ReceiveRequest receive(Call call) {
        return new ReceiveRequest(call.argument(2), Sges.read(call.data()));
    }

    private static int answer(Session session, Verb verb, int qp, @Nullable ReceiveRequest request) {
        try {
            session.context.hca().calls().pass(verb, qp, request);
            return 0;
        } catch (ErrnoException e) {
            return e.errno().number();
        }
    }
}
