package io.fauxbric.cli.record;

import io.fauxbric.core.base.Gid;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Gives each name and number of a site one stand-in, numbered in the order in which they are met. */
final class Aliases {
    private static final long LOW_24 = 0xff_ffff;

    /** Above what the catalogue assigns to the parts that a recording lacks. */
    private static final long FIRST_SERIAL = 0xa0_0001;

    /** The middle bytes that a vendor or EUI-64 puts in all GUIDs. */
    private static final Set<Long> FILLERS = Set.of(0L, 0x0300L, 0xfffeL, 0xfeffL, 0xffffL);

    private static final long DOCUMENTATION_PREFIX = 0x2001_0db8_0000_0000L;
    private static final long MAPPED_IPV4 = 0xffffL << 32;
    private static final Pattern OF_HOST =
            Pattern.compile("([\\w.-]++)( ++(?:HCA-\\d++|[a-z][a-z_]{1,9}\\d\\w*+))? *+");
    private static final Pattern OF_SWITCH = Pattern.compile("MF0;([^:]*+)(:[\\w/-]++) *+");
    private static final Pattern OF_VENDOR = Pattern.compile(
            "(?:MT\\d++ )?(?:(?:Connect|Quantum|Switch|Infini|BlueField)[\\w-]*+ ++)?Mellanox Technologies(?: Aggregation Node)? *+");

    private final Map<String, Map<Object, Integer>> numbers = new HashMap<>();

    String host(String name) {
        return "host" + (number("host", name.split("\\.", 2)[0].toLowerCase(Locale.ROOT)) + 1);
    }

    /** Keeps what tells the adapter or the product. Any other text may name the site. */
    String description(String text, boolean ofSwitch) {
        Matcher host = OF_HOST.matcher(text);
        Matcher managed = OF_SWITCH.matcher(text);
        if (host.matches()) {
            return (ofSwitch ? switchName(host.group(1)) : host(host.group(1)))
                    + Objects.requireNonNullElse(host.group(2), "");
        } else if (managed.matches()) {
            return "MF0;" + switchName(managed.group(1)) + managed.group(2);
        }
        return text.isBlank() || OF_VENDOR.matcher(text).matches()
                ? text
                : "a device, number " + (number("text", text.strip()) + 1);
    }

    /** Keeps the vendor's three bytes, and a GUID that was made from a MAC address stays so. */
    long guid(long guid) {
        long middle = guid >>> 24 & 0xffff;
        boolean filler = FILLERS.contains(middle);
        return guid == 0
                ? 0
                : guid >>> 40 << 40 | (filler ? middle << 24 : 0) | serial(guid & (filler ? LOW_24 : 0xff_ffff_ffffL));
    }

    long mac(long mac) {
        return mac == 0 || mac == 0xffff_ffff_ffffL ? mac : (mac & ~LOW_24) | serial(mac & LOW_24);
    }

    /** Addresses that shared a /24 or a /64 still do. */
    Gid gid(Gid gid) {
        if (gid.isIpv4()) {
            long subnet = gid.interfaceId() >>> 8;
            long address = 10L << 24 | (long) number("ipv4", subnet) << 8 | (number("in " + subnet, gid) + 1) % 256;
            return new Gid(0, MAPPED_IPV4 | address);
        }
        boolean usual = gid.prefix() == 0 || gid.prefix() == Gid.LINK_LOCAL_PREFIX;
        return new Gid(
                usual ? gid.prefix() : DOCUMENTATION_PREFIX | number("prefix", gid.prefix()), guid(gid.interfaceId()));
    }

    private String switchName(String name) {
        return "switch" + (number("switch", name) + 1);
    }

    private long serial(long real) {
        return FIRST_SERIAL + number("serial", real);
    }

    private int number(String kind, Object real) {
        Map<Object, Integer> known = numbers.computeIfAbsent(kind, _ -> new HashMap<>());
        return known.computeIfAbsent(real, _ -> known.size());
    }
}
