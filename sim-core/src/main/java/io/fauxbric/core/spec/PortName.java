package io.fauxbric.core.spec;

import io.fauxbric.core.base.InputException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A port as users name it: {@code node1/mlx5_0/1} or {@code switch1/7}.
 *
 * @param device {@code node1/mlx5_0} or {@code switch1}
 */
public record PortName(String device, int number) {
    private static final Pattern FORMAT = Pattern.compile("([^/]+(?:/[^/]+)?)/(\\d{1,5})");

    public static PortName parse(String text) {
        Matcher matcher = FORMAT.matcher(text);
        if (!matcher.matches()) {
            throw new InputException("'" + text + "' is not a port, such as node1/mlx5_0/1 or switch1/7");
        }
        return new PortName(matcher.group(1), Integer.parseInt(matcher.group(2)));
    }

    @Override
    public String toString() {
        return device + "/" + number;
    }
}
