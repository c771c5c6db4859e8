package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.checks.getinfo.info.Address;
import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.CText;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which endpoint an entry describes. Its other fields rightly vary with the hints. */
final class Identity {
    static final List<Field> FIELDS = List.of(Field.PROV_NAME, Field.FABRIC_NAME, Field.DOMAIN_NAME, Field.EP_TYPE);

    private Identity() {}

    /** The entries that describe the same endpoint as this one. */
    static Stream<Info> twins(Info entry, Answer answer) {
        return answer.entries().stream().filter(other -> same(entry, other));
    }

    static boolean isIn(Info entry, Answer answer) {
        for (Info other : answer.entries()) {
            if (same(entry, other)) {
                return true;
            }
        }
        return false;
    }

    static Sighting present(Query query, Info entry) {
        return new Sighting(query, Sighting.Kind.SOME_ENTRY, condition(entry));
    }

    static Sighting absent(Query query, Info entry) {
        return new Sighting(query, Sighting.Kind.NO_ENTRY, condition(entry));
    }

    static String show(Info entry) {
        return "the " + entry.show(Field.EP_TYPE) + " entry for domain " + entry.show(Field.DOMAIN_NAME) + " ("
                + entry.show(Field.ADDR_FORMAT) + ")";
    }

    /** {@code core;utility} has two. */
    static List<String> layers(Info info) {
        return List.of(Objects.requireNonNullElse(info.text(Field.PROV_NAME), "")
                .toLowerCase(Locale.ROOT)
                .split(";", -1));
    }

    private static boolean same(Info one, Info other) {
        long format = one.get(Field.ADDR_FORMAT);
        long otherFormat = other.get(Field.ADDR_FORMAT);
        return one.agreesWith(other, Field.EP_TYPE)
                && one.agreesWith(other, Field.DOMAIN_NAME)
                && one.agreesWith(other, Field.PROV_NAME)
                && one.agreesWith(other, Field.FABRIC_NAME)
                && (Address.formatMeets(format, otherFormat) || Address.formatMeets(otherFormat, format));
    }

    private static String condition(Info entry) {
        long format = entry.get(Field.ADDR_FORMAT);
        String formats = Stream.concat(
                        Stream.of(format),
                        Stream.of(Fi.SOCKADDR, Fi.SOCKADDR_IN, Fi.SOCKADDR_IN6, Fi.SOCKADDR_IB, Fi.SOCKADDR_IP))
                .filter(other -> Address.formatMeets(format, other) || Address.formatMeets(other, format))
                .distinct()
                .map(other -> "r->addr_format == " + other)
                .collect(Collectors.joining(" || ", "(", ")"));
        return CText.holdsAll(FIELDS, entry) + " &&\n            " + formats;
    }
}
