package io.fauxbric.subnet;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.Fabric;
import io.fauxbric.core.Header;
import io.fauxbric.core.PKeys;
import io.fauxbric.core.Route;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.Mtu;
import io.fauxbric.core.base.StaticRate;
import io.fauxbric.subnet.wire.Field;
import io.fauxbric.subnet.wire.Sa;
import io.fauxbric.subnet.wire.Sa.PathRecord;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The administrator's path records, found by following the forwarding tables (IBA 15.2.5.16). */
final class PathRecords {
    private final Fabric fabric;

    PathRecords(Fabric fabric) {
        this.fabric = fabric;
    }

    Stream<byte[]> find(Query query, int mostPerPair) {
        List<EndPort> subnet = fabric.subnetOf(query.asker);
        List<EndPort> targets = ends(query, subnet, PathRecord.DGID, PathRecord.DLID);
        int most = names(query, PathRecord.PATHS)
                ? Math.clamp(PathRecord.PATHS.get(query.record), 1, mostPerPair)
                : mostPerPair;
        return ends(query, subnet, PathRecord.SGID, PathRecord.SLID).stream()
                .flatMap(source -> targets.stream()
                        .flatMap(target -> between(query, source, target).limit(most)));
    }

    private static boolean names(Query query, Field component) {
        return query.names(PathRecord.COMPONENTS.indexOf(component));
    }

    private static List<EndPort> ends(Query query, List<EndPort> subnet, Field gid, Field lid) {
        if (names(query, gid)) {
            Gid wanted = Gid.of(gid.getBytes(query.record));
            List<EndPort> found =
                    subnet.stream().filter(end -> end.gid().equals(wanted)).toList();
            if (found.isEmpty()) {
                throw new Refusal(Sa.INVALID_GID);
            }
            return found;
        }
        return names(query, lid)
                ? subnet.stream()
                        .filter(end -> end.hasLid(lid.get(query.record)))
                        .toList()
                : subnet;
    }

    private static IntStream lids(Query query, Field lid, EndPort port) {
        return IntStream.range(port.lid(), port.lid() + (1 << port.lmc()))
                .filter(each -> !names(query, lid) || each == lid.get(query.record));
    }

    private Stream<byte[]> between(Query query, EndPort source, EndPort target) {
        Optional<Integer> pkey = source.pkeys().stream()
                .filter(own -> PKeys.slotFor(target, own) >= 0)
                .filter(own -> !names(query, PathRecord.PKEY)
                        || PKeys.match(own | PKeys.FULL_MEMBER, PathRecord.PKEY.get(query.record)))
                .findFirst();
        int level = names(query, PathRecord.SL) ? PathRecord.SL.get(query.record) : 0;
        return pkey.stream()
                .flatMap(shared -> lids(query, PathRecord.SLID, source)
                        .boxed()
                        .flatMap(from -> lids(query, PathRecord.DLID, target)
                                .boxed()
                                .flatMap(to ->
                                        record(query, source, from, target, Header.data(to, level, shared)).stream())));
    }

    private Optional<byte[]> record(Query query, EndPort source, int sourceLid, EndPort target, Header header) {
        Route route = fabric.route(source, header);
        int pathMtu =
                Math.min(route.mtu(), source instanceof AdapterPort port ? port.activeMtu() : PortInfos.SWITCH_MTU);
        int mtu = select(query, PathRecord.MTU_SELECTOR, PathRecord.MTU, Mtu.code(pathMtu), code -> code);
        int rate = select(
                query,
                PathRecord.RATE_SELECTOR,
                PathRecord.RATE,
                StaticRate.code(Math.min(route.deciGbps(), source.rate().deciGbps())),
                StaticRate::deciGbps);
        if (route.end() != target || mtu == 0 || rate == 0) {
            return Optional.empty();
        }
        byte[] record = new byte[PathRecord.BYTES];
        if (query.names(0)) {
            PathRecord.SERVICE_ID.copy(query.record, record);
        }
        PathRecord.DGID.setBytes(record, target.gid().bytes());
        PathRecord.SGID.setBytes(record, source.gid().bytes());
        PathRecord.DLID.set(record, header.lid());
        PathRecord.SLID.set(record, sourceLid);
        PathRecord.REVERSIBLE.set(record, true);
        PathRecord.PKEY.set(record, header.pkey());
        PathRecord.SL.set(record, header.serviceLevel());
        PathRecord.MTU_SELECTOR.set(record, Sa.EXACTLY);
        PathRecord.MTU.set(record, mtu);
        PathRecord.RATE_SELECTOR.set(record, Sa.EXACTLY);
        PathRecord.RATE.set(record, rate);
        PathRecord.LIFETIME_SELECTOR.set(record, Sa.EXACTLY);
        PathRecord.LIFETIME.set(record, source == target ? 0 : Sa.LIFETIME);
        return Optional.of(record);
    }

    /** The code of the largest value that the path can give and the query's selector allows; 0 if there is none. */
    private static int select(Query query, Field selector, Field value, int best, IntUnaryOperator size) {
        if (!names(query, selector) || !names(query, value)) {
            return best;
        }
        int asked = size.applyAsInt(value.get(query.record));
        return IntStream.range(1, 1 << value.bits())
                .filter(code -> size.applyAsInt(code) > 0 && size.applyAsInt(code) <= size.applyAsInt(best))
                .filter(code -> switch (selector.get(query.record)) {
                    case Sa.GREATER -> size.applyAsInt(code) > asked;
                    case Sa.LESS -> size.applyAsInt(code) < asked;
                    case Sa.EXACTLY -> size.applyAsInt(code) == asked;
                    default -> true;
                })
                .boxed()
                .max(Comparator.comparingInt(size::applyAsInt))
                .orElse(0);
    }
}
