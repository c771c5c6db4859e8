package io.fauxbric.core.facts;

import io.fauxbric.core.HostNames;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a node description tells of its owner. */
final class Descriptions {
    private static final String NAME = "([A-Za-z0-9][\\w.-]{0,55})";
    /** What {@code rdma-ndd} and OFED's boot scripts write: {@code cn01 mlx5_0} and {@code cn01 HCA-1}. */
    private static final Pattern ADAPTER =
            Pattern.compile(NAME + " +((?i:HCA)-\\d{1,3}|[a-z][a-z_]{1,9}\\d[\\w]{0,20}) *");
    /** A managed Mellanox switch: {@code MF0;NAME:SX6036/U1}, or {@code MF0;NAME:IS5600/L34/U1} in a director. */
    private static final Pattern MANAGED = Pattern.compile("MF0;" + NAME + ":[^/]*+(?:/([LS]\\d{1,3}))?/U\\d+ *");

    private static final Pattern WORD = Pattern.compile(NAME + " *");

    private Descriptions() {}

    static Optional<String> hostName(String description) {
        return group(ADAPTER, description, 1)
                .or(() -> group(WORD, description, 1))
                .filter(name -> !HostNames.shortName(name).equals("localhost"));
    }

    /** {@code HCA-1}, or the kernel's name for the device. */
    static Optional<String> adapterLabel(String description) {
        return group(ADAPTER, description, 2);
    }

    static Optional<String> deviceName(String description) {
        return adapterLabel(description).filter(label -> !label.contains("-"));
    }

    /** The N of {@code HCA-N} less one, or the number that ends a device's name. */
    static Optional<Integer> position(String description) {
        return adapterLabel(description)
                .flatMap(label -> group(Pattern.compile(".*?(\\d{1,3})"), label, 1)
                        .map(digits -> Math.max(0, Integer.parseInt(digits) - (label.contains("-") ? 1 : 0))));
    }

    static Optional<String> switchName(String description) {
        return group(MANAGED, description, 1)
                .map(name -> name
                        + group(MANAGED, description, 2).map(slot -> "-" + slot).orElse(""))
                .or(() -> group(WORD, description, 1));
    }

    private static Optional<String> group(Pattern pattern, String text, int group) {
        Matcher matcher = pattern.matcher(text);
        return matcher.matches() ? Optional.ofNullable(matcher.group(group)) : Optional.empty();
    }
}
