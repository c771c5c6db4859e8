package io.fauxbric.core.event;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.PortName;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the words of one event. Keywords may be in any letter case. */
final class EventParser {
    private static final Pattern WORD = Pattern.compile("[^\\s=]+|=");
    private static final int LONGEST = 8192;

    private final String text;
    private final Matcher words;

    EventParser(String text) {
        this.text = text.strip();
        this.words = WORD.matcher(this.text);
    }

    Event event() {
        if (text.length() > LONGEST) {
            throw new InputException("an event has at most " + LONGEST + " characters");
        }
        try {
            String first = keyword("at", "after", "link", "device", "address", "sysfs");
            Trigger trigger = switch (first) {
                case "at" -> new Trigger.At(Numbers.duration(word("a time")));
                case "after" -> afterPackets();
                default -> new Trigger.Now();
            };
            Action action =
                    action(trigger instanceof Trigger.Now ? first : keyword("link", "device", "address", "sysfs"));
            if (words.find()) {
                throw new InputException("'" + words.group() + "' is one word too many");
            }
            return new Event(trigger, action);
        } catch (InputException e) {
            throw e.at("event '" + text + "'");
        }
    }

    private Trigger afterPackets() {
        int count = Numbers.inRange(word("a number of packets"), 1, Integer.MAX_VALUE);
        keyword("packets", "packet");
        return new Trigger.AfterPackets(count);
    }

    private Action action(String subject) {
        return switch (subject) {
            case "link" -> link();
            case "address" -> address();
            case "sysfs" -> sysfs();
            default -> {
                keyword("remove");
                yield new Action.RemoveDevice(word("an adapter, such as node1/mlx5_0,"));
            }
        };
    }

    private Action link() {
        String verb = keyword("down", "up", "flap");
        PortName port = PortName.parse(word("a port, such as node1/mlx5_0/1,"));
        if (!verb.equals("flap")) {
            return new Action.Link(port, verb.equals("up"));
        }
        keyword("for");
        return new Action.Flap(port, Numbers.duration(word("a duration")));
    }

    private Action address() {
        boolean add = keyword("add", "remove").equals("add");
        String name = word("an interface, such as node1/ib0,");
        String[] parts = name.split("/", -1);
        if (parts.length != 2) {
            throw new InputException("'" + name + "' is not an interface, such as node1/ib0");
        }
        return new Action.Address(parts[0], parts[1], IpPrefix.parse(word("an address")), add);
    }

    private Action sysfs() {
        String node = word("a node");
        String path = FileSpec.checkPath(word("a path"));
        return new Action.Sysfs(
                node,
                path,
                switch (keyword("=", "missing", "fails")) {
                    case "missing" -> new FileSpec.Missing();
                    case "fails" ->
                        new FileSpec.Failing(Names.constant(Errno.class, "error", word("an error, such as EINVAL,")));
                    default -> FileSpec.Content.line(rest());
                });
    }

    private String rest() {
        String rest = text.substring(words.end()).strip();
        words.region(text.length(), text.length());
        return rest;
    }

    private String keyword(String... choices) {
        String word = word("'" + String.join("' or '", choices) + "'");
        String keyword = word.toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(keyword)) {
            throw Names.unknown("word", word, List.of(choices));
        }
        return keyword;
    }

    private String word(String expected) {
        if (!words.find()) {
            throw new InputException(expected + " is missing at the end");
        }
        return words.group();
    }
}
