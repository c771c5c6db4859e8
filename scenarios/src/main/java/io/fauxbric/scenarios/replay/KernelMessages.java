package io.fauxbric.scenarios.replay;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.Attributes;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** What a kernel's messages tell of links. */
final class KernelMessages {
    /** {@code mlx5_core 0000:08:00.0 NAME: } or {@code mlx4_en: NAME: }. */
    private static final String DEVICE = "(?:(?<driver>\\w++)(?::| [\\p{XDigit}:.]++:?) )?(?<name>[\\w.-]++): ";

    /** The RDMA core's own message, and hfi1's. */
    private static final Pattern PORT = Pattern.compile(
            "(?:infiniband )?" + DEVICE
                    + "(?:Port: (?<port>\\d{1,3}) Link |logical state changed to PORT_)(?<state>DOWN|INIT|ARMED|ACTIVE)",
            Pattern.CASE_INSENSITIVE);

    private static final Pattern INTERFACE =
            Pattern.compile(DEVICE + "(?:NIC )?Link (?:is )?(?<state>down|up)\\b", Pattern.CASE_INSENSITIVE);
    private static final Pattern RDMA_DRIVER =
            Pattern.compile("mlx[45]|mthca|hfi1|qib|irdma|cxgb|bnxt|qed|\\bib\\d", Pattern.CASE_INSENSITIVE);
    private static final Pattern TROUBLE = Pattern.compile(
            "\\blink\\b.{0,12}\\b(?:down|up)\\b|\\bPort: \\d|fatal|health compromised", Pattern.CASE_INSENSITIVE);

    private KernelMessages() {}

    static Optional<Consumer<Stage>> read(Optional<String> host, String message) {
        Matcher port = PORT.matcher(message);
        if (port.lookingAt()) {
            int number = Integer.parseInt(Objects.requireNonNullElse(port.group("port"), "1"));
            return Optional.of(stage ->
                    stage.link(stage.parts().adapter(host, port.group("name")).port(number), isUp(port)));
        }
        Matcher netdev = INTERFACE.matcher(message);
        if (netdev.lookingAt()) {
            return Optional.of(stage -> stage.link(
                    driven(stage.parts().portOfInterface(host, netdev.group("name")), netdev), isUp(netdev)));
        }
        return RDMA_DRIVER.matcher(message).find() && TROUBLE.matcher(message).find()
                ? Optional.of(Sighting.refused("no event stands for '" + StringUtils.abbreviate(message, 100) + "'"))
                : Optional.empty();
    }

    /** Interface names may have been assumed, so another driver's {@code eth1} must not pass for the adapter's. */
    private static AdapterPort driven(AdapterPort port, Matcher words) {
        String named = words.group("driver");
        String driver = port.device().model().get(Attributes.DRIVER);
        if (named != null && !named.regionMatches(true, 0, driver, 0, 3)) {
            throw new InputException("this " + words.group("name") + " is " + named + "'s, and that of " + port + " is "
                    + driver + "'s");
        }
        return port;
    }

    private static boolean isUp(Matcher words) {
        return !words.group("state").equalsIgnoreCase("down");
    }
}
