package io.fauxbric.checks.getinfo.hints;

import io.fauxbric.checks.getinfo.info.Address;
import io.fauxbric.checks.getinfo.info.Caps;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.checks.getinfo.info.Symbols;
import java.net.InetAddress;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The values worth trying in each field: every constant of the API, and values at, just past and far past those that
 * the provider shows. Each is an {@link Info} that sets the one field, and for an address its format.
 */
public final class Palette {
    /** No device has this much of anything. */
    public static final long ABSURD = 1L << 48;

    private static final int SEEN_KEPT = 4;
    private static final int PORT = 7471;
    private static final int FILLER = 0xa5;

    /** A {@code sockaddr_storage}, and a page: callers pass the size of their buffer. */
    private static final List<Integer> LONG_ADDRESSES = List.of(128, 4096);

    /** What a provider's own address is taken to measure, where it shows none. */
    private static final int OPAQUE_ADDRESS_BYTES = 48;

    private static final List<Long> TAG_FORMATS =
            List.of(0xffff0000ffffffffL, 0xaaaaaaaaaaaaaaaaL, 0x0000ff00ffff0000L, 0x30ff0000L, -1L);

    private final int version;
    private final List<Info> seen;
    private final List<InetAddress> nodes;
    private final Map<Field, List<Info>> values = new EnumMap<>(Field.class);

    /** For a library of this version, which has returned the entries {@code seen} and can be given these nodes. */
    public Palette(int version, List<Info> seen, List<InetAddress> nodes) {
        this.version = version;
        this.seen = List.copyOf(seen);
        this.nodes = List.copyOf(nodes);
        for (Field field : Field.ALL) {
            List<Info> legal = candidates(field)
                    .filter(value -> value.isSet(field) && Legal.is(Query.of(version, value)))
                    .distinct()
                    .toList();
            if (!legal.isEmpty()) {
                values.put(field, legal);
            }
        }
    }

    /** The query with this value too, if that is legal. Bits add to those that are already asked for. */
    public static Query add(Query query, Info value) {
        Info.Builder hints = query.asked().toBuilder();
        for (Field field : value.fields()) {
            if (field.kind() == Field.Kind.DEMANDS) {
                hints.set(field, query.asked().get(field) | value.get(field));
            } else {
                hints.copy(field, value);
            }
        }
        Query added = query.withHints(hints.build());
        return Legal.is(added) ? added : query;
    }

    public List<Field> fields() {
        return List.copyOf(values.keySet());
    }

    public List<Info> values(Field field) {
        return values.getOrDefault(field, List.of());
    }

    private Stream<Info> candidates(Field field) {
        Stream<Long> symbols = field.symbols().in(version).stream().map(Symbols.Symbol::value);
        Stream<Long> shown = few(seen.stream().map(entry -> entry.get(field)));
        return switch (field.kind()) {
            case OUTPUT -> Stream.empty();
            case TEXT -> names(field).map(name -> Info.EMPTY.with(field, name));
            case ADDRESS -> addresses(field);
            case SIZE -> numbers(field, symbols, sizes(field, shown));
            case CHOICE ->
                numbers(
                        field,
                        symbols,
                        Stream.concat(shown, field == Field.MEM_TAG_FORMAT ? TAG_FORMATS.stream() : Stream.empty()));
            case OFFERS -> numbers(field, symbols, shown);
            case DEMANDS -> numbers(field, symbols.map(bit -> completed(field, bit)), shown);
        };
    }

    static long completed(Field field, long bits) {
        return field == Field.CAPS || field == Field.TX_CAPS || field == Field.RX_CAPS ? Caps.completed(bits) : bits;
    }

    private static Stream<Info> numbers(Field field, Stream<Long> first, Stream<Long> second) {
        return Stream.concat(first, second)
                .filter(value -> field.width() == Long.BYTES || value >>> Integer.SIZE == 0)
                .map(value -> Info.EMPTY.with(field, value));
    }

    private static Stream<Long> sizes(Field field, Stream<Long> shown) {
        long huge = field.width() == Long.BYTES ? ABSURD + 1 : Integer.MAX_VALUE;
        // The round numbers find a limit that lies above the default.
        return Stream.concat(
                Stream.of(1L, 2L, 1L << 12, 1L << 20, huge),
                shown.flatMap(size -> Stream.of(size, size + 1, size * 2)));
    }

    private Stream<String> names(Field field) {
        Stream<String> shown = few(seen.stream().flatMap(entry -> Stream.ofNullable(entry.text(field))));
        return Stream.concat(
                Stream.of("nope"),
                shown.filter(name -> name.length() > 1)
                        .flatMap(name -> Stream.of(name, name + "x", name.substring(0, name.length() - 1))));
    }

    /** Only the provider's own addresses and the allowed nodes, so that no call reaches out to a stranger. */
    private Stream<Info> addresses(Field field) {
        Stream<Info> own = few(seen.stream().map(entry -> {
            Address shown = entry.address(Field.SRC_ADDR);
            return addressed(
                    field,
                    shown == null ? new Address(new byte[OPAQUE_ADDRESS_BYTES]) : shown,
                    entry.get(Field.ADDR_FORMAT));
        }));
        Stream<Info> sockets = nodes.stream()
                .map(node -> Address.socket(node, PORT))
                .map(address -> addressed(field, address, address.socketFormat()));
        return Stream.concat(own, sockets).flatMap(value -> {
            Address address = Objects.requireNonNull(value.address(field));
            return Stream.concat(
                    Stream.of(value),
                    LONG_ADDRESSES.stream().map(length -> value.with(field, address.resized(length, FILLER))));
        });
    }

    private static Info addressed(Field field, Address address, long format) {
        return Info.EMPTY.with(field, address).with(Field.ADDR_FORMAT, format);
    }

    /** An even sample, so that twelve adapters give no more values than four. */
    private static <T> Stream<T> few(Stream<T> values) {
        List<T> all = values.distinct().toList();
        return IntStream.range(0, all.isEmpty() ? 0 : SEEN_KEPT)
                .mapToObj(i -> all.get(i * (all.size() - 1) / (SEEN_KEPT - 1)))
                .distinct();
    }
}
