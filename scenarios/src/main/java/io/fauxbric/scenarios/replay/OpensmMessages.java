package io.fauxbric.scenarios.replay;

import io.fauxbric.core.Counter;
import io.fauxbric.core.Port;
import io.fauxbric.core.Switch;
import io.fauxbric.core.base.Numbers;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What opensm's messages tell of links. */
final class OpensmMessages {
    private static final String GUID = "(0x\\p{XDigit}{1,16})";
    private static final Pattern PORT = pattern("(Removed|Discovered new) port with GUID: ?" + GUID + " LID");
    private static final Pattern BOUND = pattern("binding to port (?:GUID )?" + GUID);
    private static final Pattern OWN_PORT = pattern("SM port is (down|up)");
    private static final Pattern TRAP = pattern(
            "Received Generic Notice .*?num:(128|129|130|131) .*?from LID: ?(0x\\p{XDigit}{1,4}|\\d{1,5})(?: Port (\\d{1,3}))? TID");

    /** Only NVIDIA's opensm writes this. */
    private static final Pattern SWITCH_PORT = pattern("Switch " + GUID
            + " .*?port (\\d{1,3})\\b[^:]{0,40}? ?changed state from (\\w+) to (DOWN|INIT|ARM|ACTIVE)");

    private static final Pattern OF_A_LINK = pattern(
            "Removed port|Discovered new|changed state from|Received Generic Notice .*?num:(128|129|130|131)\\b");

    private static final Pattern SWEPT = pattern("SUBNET UP");

    private Optional<Long> ownGuid = Optional.empty();

    /** Without its own link, opensm drops every port and later finds them all again, which says nothing of theirs. */
    private boolean cutOff;

    Optional<Consumer<Stage>> read(String message) {
        Matcher words = PORT.matcher(message);
        if (words.find()) {
            long guid = Numbers.unsigned(words.group(2));
            boolean up = !words.group(1).equalsIgnoreCase("Removed");
            return cutOff ? Optional.empty() : Optional.of(stage -> presence(stage, guid, up));
        } else if (words.reset().usePattern(SWITCH_PORT).find()) {
            return Optional.of(switchPort(words));
        } else if (words.reset().usePattern(TRAP).find()) {
            return Optional.of(trap(words));
        } else if (words.reset().usePattern(OWN_PORT).find()) {
            return Optional.of(ownPort(words.group(1).equalsIgnoreCase("up")));
        } else if (words.reset().usePattern(BOUND).find()) {
            ownGuid = Optional.of(Numbers.unsigned(words.group(1)));
        } else if (SWEPT.matcher(message).find()) {
            cutOff = false;
        } else if (OF_A_LINK.matcher(message).find()) {
            return Optional.of(Sighting.refused("this is not a whole line of opensm; was it cut, wrapped or edited?"));
        }
        return Optional.empty();
    }

    private static void presence(Stage stage, long guid, boolean up) {
        Optional<Switch> device = stage.parts().findSwitch(guid);
        if (device.isPresent()) {
            stage.power(device.get(), up);
        } else if (up) {
            stage.upFromDown(stage.parts().adapterPort(guid));
        } else {
            stage.link(stage.parts().adapterPort(guid), false);
        }
    }

    private Consumer<Stage> ownPort(boolean up) {
        cutOff |= !up;
        Optional<Long> guid = ownGuid;
        return guid.isEmpty()
                ? Sighting.refused("opensm's own port changed, and only the start of its log says which that is")
                : stage -> stage.link(stage.parts().adapterPort(guid.get()), up);
    }

    private static Consumer<Stage> switchPort(Matcher words) {
        long guid = Numbers.unsigned(words.group(1));
        int number = Integer.parseInt(words.group(2));
        String from = words.group(3).toUpperCase(Locale.ROOT);
        String to = words.group(4).toUpperCase(Locale.ROOT);
        return stage -> {
            Port port = stage.parts().switchWithGuid(guid).port(number);
            // A port that is back in INIT has trained again between two sweeps.
            if (to.equals("DOWN") || (from.equals("ACTIVE") && to.equals("INIT"))) {
                stage.link(port, false);
            }
            if (from.equals("DOWN")) {
                stage.upFromDown(port);
            } else if (!to.equals("DOWN")) {
                stage.link(port, true);
            }
        };
    }

    private static Consumer<Stage> trap(Matcher words) {
        int lid = (int) Numbers.unsigned(words.group(2));
        String trap = words.group(1);
        if (trap.equals("128")) {
            return stage -> stage.expectChangeAt(stage.parts().deviceWithLid(lid));
        } else if (trap.equals("131") || words.group(3) == null) {
            return Sighting.refused("no event stands for this trap " + trap + " from LID " + lid);
        }
        int number = Integer.parseInt(words.group(3));
        Counter counter =
                trap.equals("129") ? Counter.LOCAL_LINK_INTEGRITY_ERRORS : Counter.EXCESSIVE_BUFFER_OVERRUN_ERRORS;
        return stage -> stage.count(stage.parts().deviceWithLid(lid).port(number), counter, 1);
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.CASE_INSENSITIVE);
    }
}
