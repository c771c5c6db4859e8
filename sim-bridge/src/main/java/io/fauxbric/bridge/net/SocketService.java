package io.fauxbric.bridge.net;

import io.fauxbric.bridge.abi.Sockets;
import io.fauxbric.bridge.server.Call;
import io.fauxbric.bridge.server.Server;
import io.fauxbric.bridge.server.Service;
import io.fauxbric.core.base.Errno;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * The calls in {@code inet.c}. Each brings a socket's type, protocol, {@code IPV6_V6ONLY} and interface as arguments,
 * and two socket addresses: its real one, and the one that the call is about. A reply of no bytes leaves the call to the
 * host.
 */
public final class SocketService implements Service {
    private static final int OP_PLACE = 128;
    private static final int OP_BOUND = 129;
    private static final int OP_ROUTE = 130;
    private static final int OP_LOCAL_NAME = 131;
    private static final int OP_PEER_NAME = 132;

    private final Aliases aliases = new Aliases();
    private final Map<Transport, Translator> translators = new EnumMap<>(Transport.class);

    /** One call's arguments. */
    private record Query(Call call, MemorySegment own, MemorySegment other) {
        static Query of(Call call) {
            MemorySegment data = MemorySegment.ofArray(Arrays.copyOf(call.bytes(), 2 * Sockets.In6.BYTES));
            return new Query(call, data, data.asSlice(Sockets.In6.BYTES));
        }

        Endpoint real() {
            return Endpoint.decode(own);
        }

        Endpoint subject() {
            return Endpoint.decode(other);
        }

        Binding binding() {
            Endpoint subject = subject();
            int device = subject.scope() != 0 ? subject.scope() : (int) call.argument(3);
            return new Binding(call.node(), subject.address(), call.argument(2) != 0, device);
        }

        long reply(Endpoint endpoint) {
            return call.reply(endpoint.encode(Endpoint.family(own)));
        }
    }

    public SocketService(Server server) {
        server.on(OP_PLACE, call -> serve(call, SocketService::place, SocketService::refuseSimulated));
        server.on(OP_BOUND, call -> serve(call, SocketService::bound, query -> 0));
        server.on(OP_ROUTE, call -> serve(call, SocketService::route, SocketService::refuseSimulated));
        server.on(OP_LOCAL_NAME, call -> name(call, Translator.Ends::local));
        server.on(OP_PEER_NAME, call -> name(call, Translator.Ends::peer));
    }

    private long serve(Call call, BiFunction<Translator, Query, Long> known, ToLongFunction<Query> otherProtocol) {
        Query query = Query.of(call);
        return Transport.of(call.argument(0), call.argument(1))
                .map(transport -> translators.computeIfAbsent(transport, key -> new Translator(key, aliases)))
                .map(translator -> known.apply(translator, query))
                .orElseGet(() -> otherProtocol.applyAsLong(query));
    }

    private static long place(Translator translator, Query query) {
        // The host's kernel refuses an address of the wrong family, as it should.
        return Endpoint.family(query.own) != Endpoint.family(query.other)
                ? 0
                : translator
                        .place(query.binding(), query.subject().port())
                        .map(query::reply)
                        .orElse(0L);
    }

    private static long bound(Translator translator, Query query) {
        if (query.call.argument(4) != 0) {
            translator.boundImplicitly(query.binding(), query.real());
        } else {
            translator.bound(query.binding(), query.real());
        }
        return 0;
    }

    /** Fails with {@code ENOTCONN} where the socket must first be given a port on its node. */
    private static long route(Translator translator, Query query) {
        Optional<Translator.Way> way = translator.way(query.binding(), query.subject());
        if (way.isEmpty()) {
            return 0;
        }
        if (query.real().port() == 0) {
            return -Errno.ENOTCONN.number();
        }
        return query.call.reply(translator.take(way.get(), query.real()).encode(Endpoint.family(query.other)));
    }

    private static long refuseSimulated(Query query) {
        if (query.binding().device() != 0
                || Translator.isSimulated(query.call.node(), query.subject().address())) {
            throw Errno.ENETUNREACH.because("only TCP and UDP run between nodes");
        }
        return 0;
    }

    private long name(Call call, Function<Translator.Ends, Endpoint> end) {
        return serve(
                call,
                (translator, query) -> query.reply(
                        end.apply(translator.simulated(new Translator.Ends(query.real(), query.subject())))),
                query -> 0);
    }

    @Override
    public void close() {
        aliases.close();
    }
}
