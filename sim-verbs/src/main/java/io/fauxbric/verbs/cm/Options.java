package io.fauxbric.verbs.cm;

import java.util.Optional;
import java.util.OptionalInt;

/** What a program has set on an identifier. */
final class Options {
    boolean privileged;
    boolean reuseAddress;
    Optional<Boolean> familyOnly = Optional.empty();
    int typeOfService;
    OptionalInt ackTimeout = OptionalInt.empty();

    /** Unless told otherwise an IPv6 wildcard takes IPv4 too, as with {@code bindv6only = 0}. */
    boolean familyOnly(CmAddress bound) {
        return familyOnly.orElse(bound.family() == CmAddress.Family.IPV4);
    }
}
