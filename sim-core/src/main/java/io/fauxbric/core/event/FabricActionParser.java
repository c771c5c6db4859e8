package io.fauxbric.core.event;

import io.fauxbric.core.Counter;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.spec.PortBuilder;
import io.fauxbric.core.spec.PortName;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads the words of a {@link FabricAction}. */
final class FabricActionParser {
    private static final long MOST_AMOUNT = 1_000_000_000_000_000L;
    private static final Pattern WIDTH_AND_SPEED = Pattern.compile("(?:(\\d{1,2})[xX])?(.*)");

    private final EventParser words;

    FabricActionParser(EventParser words) {
        this.words = words;
    }

    FabricAction action(String subject) {
        return switch (subject) {
            case "node" -> {
                boolean up = up();
                yield new FabricAction.NodePower(words.word("a node"), up);
            }
            case "switch" -> {
                boolean up = up();
                yield new FabricAction.SwitchPower(words.word("a switch"), up);
            }
            case "sm" -> new FabricAction.Manager(up());
            case "lid" ->
                new FabricAction.SetLid(
                        portAfter("set"), Numbers.inRange(words.word("a LID"), 1, PortBuilder.LAST_UNICAST_LID));
            case "gid" ->
                new FabricAction.SetGidPrefix(
                        portAfter("prefix"), Numbers.unsigned(words.word("a prefix, such as 0xfec0000000000000,")));
            case "pkey" -> new FabricAction.SetPkeys(portAfter("set"), pkeys());
            default ->
                new FabricAction.AddToCounter(
                        portAfter("add"),
                        Names.constant(Counter.class, "counter", words.word("a counter, such as symbol_error,")),
                        amount());
        };
    }

    /** What follows the port in {@code link degrade} and {@code link restore}. */
    FabricAction rate(String verb, PortName port) {
        if (verb.equals("restore")) {
            return new FabricAction.Degrade(port, Optional.empty(), Optional.empty());
        }
        words.keyword("to");
        MatchResult rate = WIDTH_AND_SPEED
                .matcher(words.word("a width or a speed, such as 1x, FDR or 1xFDR,"))
                .results()
                .findFirst()
                .orElseThrow();
        return new FabricAction.Degrade(
                port,
                Optional.ofNullable(rate.group(1))
                        .map(lanes -> new LinkRate(Integer.parseInt(lanes), Speed.SDR).lanes()),
                Optional.of(rate.group(2))
                        .filter(name -> !name.isEmpty())
                        .map(name -> Names.constant(Speed.class, "speed", name)));
    }

    /** A fast link moves more than 2^32 words in a second. */
    private long amount() {
        long amount = Numbers.unsigned(words.word("an amount"));
        if (amount < 1 || amount > MOST_AMOUNT) {
            throw new InputException("an amount is 1 to " + MOST_AMOUNT);
        }
        return amount;
    }

    private boolean up() {
        return words.keyword("down", "up").equals("up");
    }

    private PortName portAfter(String verb) {
        words.keyword(verb);
        return PortName.parse(words.word("a port, such as node1/mlx5_0/1,"));
    }

    private List<Integer> pkeys() {
        words.word("a list of P_Keys, such as 0xffff,0x8001,");
        return Pattern.compile("[,\\s]+")
                .splitAsStream(words.fromLastWord())
                .map(pkey -> Numbers.inRange(pkey, 0, 0xffff))
                .toList();
    }
}
