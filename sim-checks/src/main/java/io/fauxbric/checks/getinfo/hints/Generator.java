package io.fauxbric.checks.getinfo.hints;

import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Part;
import io.fauxbric.checks.getinfo.info.Query;
import java.net.Inet6Address;
import java.net.InetAddress;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.Stream;

/**
 * The calls of a check, by number. The first ones try every value of the {@link Palette} alone, whatever the seed. The
 * rest mix up to eight fields, mostly with values that some entry meets, so that many of them match.
 */
public final class Generator {
    private static final String SERVICE = "7471";
    private static final int MOST_FIELDS = 8;
    private static final List<Integer> OLD_VERSIONS = List.of(
            Fi.version(1, 0),
            Fi.version(1, 1),
            Fi.version(1, 4),
            Fi.version(1, 5),
            Fi.version(1, 9),
            Fi.version(1, 18));

    /** Applications set these far more often than the rest, and the rest depend on them. */
    private static final List<Field> FAVOURITES =
            List.of(Field.CAPS, Field.CAPS, Field.EP_TYPE, Field.ADDR_FORMAT, Field.MR_MODE);

    private final int version;
    private final long seed;
    private final List<Info> seen;
    private final Palette palette;
    private final List<Field> fields;
    private final List<Integer> versions;
    private final List<Query> targets = new ArrayList<>();
    private final List<Query> sweep;

    /** @param seen what the subject answered to {@link #survey} */
    public Generator(GetInfo subject, List<Info> seen, long seed) {
        this.version = subject.version();
        this.seed = new SplittableRandom(seed).nextLong();
        this.seen = List.copyOf(seen);
        palette = new Palette(version, seen, subject.nodes());
        fields = palette.fields();
        versions = Stream.concat(OLD_VERSIONS.stream().filter(old -> old < version), Stream.of(version))
                .toList();
        for (long flags : List.of(0L, Fi.SOURCE)) {
            for (InetAddress node : subject.nodes()) {
                targets.add(new Query(version, text(node), null, flags, null));
                targets.add(new Query(version, text(node), SERVICE, flags | Fi.NUMERICHOST, null));
            }
            if (!subject.nodes().isEmpty()) {
                targets.add(new Query(version, null, SERVICE, flags, null));
            }
        }
        sweep = sweep();
    }

    /** The calls that show what a provider has. */
    public static List<Query> survey(int version) {
        return List.of(
                Query.of(version, Legal.tolerant(version)), Query.of(version, null), Query.of(version, Info.EMPTY));
    }

    /** Depends on the seed and the number alone, so that shards divide one sequence. */
    public Query query(int number) {
        return number < sweep.size() ? sweep.get(number) : mixed(new SplittableRandom(seed + number));
    }

    private List<Query> sweep() {
        Query tolerant = Query.of(version, Legal.tolerant(version));
        List<Query> calls = new ArrayList<>();
        versions.forEach(each -> calls.addAll(survey(each)));
        calls.add(Query.of(version + 1, Info.EMPTY));
        if (version >= Fi.version(1, 2)) {
            calls.add(new Query(version, null, null, Fi.PROV_ATTR_ONLY, null));
        }
        Part.ATTRIBUTES.forEach(
                part -> calls.add(tolerant.withHints(tolerant.asked().withNull(part))));
        // A listener's call, with a service and no node, takes a path of its own through a provider.
        for (Query target : targets.stream().filter(each -> each.node() == null).toList()) {
            Part.ATTRIBUTES.forEach(
                    part -> calls.add(target.withHints(tolerant.asked().withNull(part))));
        }
        targets.forEach(target -> calls.addAll(List.of(target, target.withHints(tolerant.hints()))));
        List<Query> singles = new ArrayList<>();
        fields.forEach(field -> palette.values(field).forEach(value -> singles.add(Palette.add(tolerant, value))));
        // So that a short run is not all about the first few fields.
        Collections.shuffle(singles, new Random(0));
        calls.addAll(singles);
        return calls;
    }

    private Query mixed(SplittableRandom random) {
        int asked = chance(random, 25) ? pick(random, versions) : version;
        Query query = !targets.isEmpty() && chance(random, 20)
                ? pick(random, targets).withVersion(asked)
                : Query.of(asked, null);
        if (chance(random, 1)) {
            return query;
        }
        Info start = Legal.tolerant(asked);
        if (chance(random, 25)) {
            start = start.with(Field.MODE, start.get(Field.MODE) & random.nextLong());
        }
        query = query.withHints(start);
        Info model = seen.isEmpty() ? Info.EMPTY : pick(random, seen);
        for (int count = random.nextInt(1, random.nextInt(1, MOST_FIELDS + 1) + 1); count > 0; count--) {
            Field field = pick(random, chance(random, 25) ? FAVOURITES : fields);
            query = Palette.add(
                    query, chance(random, 65) ? metBy(model, field, random) : pick(random, palette.values(field)));
        }
        if (query.namedAddress().isPresent() && chance(random, 25)) {
            List<Info> addresses = palette.values(random.nextBoolean() ? Field.SRC_ADDR : Field.DEST_ADDR);
            query = Palette.add(query, pick(random, addresses));
        }
        return chance(random, 8) ? query.withHints(query.asked().withNull(pick(random, Part.ATTRIBUTES))) : query;
    }

    private Info metBy(Info entry, Field field, SplittableRandom random) {
        long value = entry.get(field);
        long someBits = random.nextLong() & field.symbols().mask(version);
        return switch (field.kind()) {
            case DEMANDS -> Info.EMPTY.with(field, Palette.completed(field, value & someBits));
            case OFFERS -> Info.EMPTY.with(field, value | (someBits & Legal.widestOffer(field, version)));
            case SIZE -> Info.EMPTY.with(field, random.nextBoolean() ? value : value >>> random.nextInt(8));
            case ADDRESS -> pick(random, palette.values(field));
            case CHOICE, TEXT, OUTPUT ->
                Info.EMPTY.toBuilder().copy(field, entry).build();
        };
    }

    private static String text(InetAddress node) {
        return node instanceof Inet6Address && node.isLoopbackAddress() ? "::1" : node.getHostAddress();
    }

    private static boolean chance(SplittableRandom random, int percent) {
        return random.nextInt(100) < percent;
    }

    private static <T> T pick(SplittableRandom random, List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
