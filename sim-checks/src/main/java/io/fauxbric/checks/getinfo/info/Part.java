package io.fauxbric.checks.getinfo.info;

import java.util.List;
import java.util.Locale;

/** {@code struct fi_info} itself, and the five attribute structures that it points to. */
public enum Part {
    INFO,
    TX_ATTR,
    RX_ATTR,
    EP_ATTR,
    DOMAIN_ATTR,
    FABRIC_ATTR;

    public static final List<Part> ALL = List.of(values());
    public static final List<Part> ATTRIBUTES = ALL.subList(1, ALL.size());

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
