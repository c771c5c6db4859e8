package io.fauxbric.core.event;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.IpPrefix;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.spec.FileSpec;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.trace.Verb;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the words of one event. Keywords may be in any letter case. */
final class EventParser {
    private static final Pattern WORD = Pattern.compile("[^\\s=]+|=");
    private static final int LONGEST = 8192;

    private static final List<String> SUBJECTS = List.of(
            "link",
            "device",
            "address",
            "sysfs",
            "fail",
            "complete",
            "node",
            "switch",
            "sm",
            "lid",
            "gid",
            "pkey",
            "counter");

    private final String text;
    private final Matcher words;
    private final FaultParser faults = new FaultParser(this);

    EventParser(String text) {
        this.text = text.strip();
        this.words = WORD.matcher(this.text);
    }

    Event event() {
        if (text.length() > LONGEST) {
            throw new InputException("an event has at most " + LONGEST + " characters");
        }
        try {
            String first = keyword(
                    Stream.concat(Stream.of("at", "after"), SUBJECTS.stream()).toArray(String[]::new));
            Trigger trigger = switch (first) {
                case "at" -> new Trigger.At(Range.ofTimes(word("a time")));
                case "after" -> after();
                default -> new Trigger.Now();
            };
            Action action = action(trigger instanceof Trigger.Now ? first : keyword(SUBJECTS.toArray(String[]::new)));
            if (words.find()) {
                throw new InputException("'" + words.group() + "' is one word too many");
            }
            return new Event(trigger, action);
        } catch (InputException e) {
            throw e.at("event '" + text + "'");
        }
    }

    private Trigger after() {
        if (peek().matches("[0-9.]+(ns|us|ms|s|m|h)")) {
            throw new InputException("'after' counts packets or calls; for a time, write 'at " + peek() + "'");
        }
        Range count = Range.ofCounts(word("a number of packets or calls"));
        // Every call has an underscore in its name, and no keyword has.
        if (!peek().contains("_")) {
            return keyword("packets", "packet", "calls", "call").startsWith("packet")
                    ? new Trigger.AfterPackets(count)
                    : new Trigger.AfterCalls(count, Optional.empty());
        }
        Verb verb = Verb.parse(word("a call"));
        keyword("calls", "call");
        return new Trigger.AfterCalls(count, Optional.of(verb));
    }

    private Action action(String subject) {
        return switch (subject) {
            case "link" -> link();
            case "address" -> address();
            case "sysfs" -> sysfs();
            case "fail" -> faults.call();
            case "complete" -> faults.request();
            case "node", "switch", "sm", "lid", "gid", "pkey", "counter" ->
                new FabricActionParser(this).action(subject);
            default -> device();
        };
    }

    private Action device() {
        String verb = keyword("remove", "fatal", "exhaust");
        String adapter = word("an adapter, such as node1/mlx5_0,");
        return switch (verb) {
            case "fatal" -> new DeviceFault.Fatal(adapter);
            case "exhaust" -> faults.exhaust(adapter);
            default -> new Action.RemoveDevice(adapter);
        };
    }

    private Action link() {
        String verb = keyword("down", "up", "flap", "loss", "drop", "delay", "degrade", "restore");
        PortName port = PortName.parse(word("a port, such as node1/mlx5_0/1,"));
        return switch (verb) {
            case "flap" -> {
                keyword("for");
                yield new Action.Flap(port, Numbers.duration(word("a duration")));
            }
            case "degrade", "restore" -> new FabricActionParser(this).rate(verb, port);
            case "loss" -> faults.loss(port);
            case "drop" -> faults.drop(port);
            case "delay" -> faults.delay(port);
            default -> new Action.Link(port, verb.equals("up"));
        };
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
        String how = keyword("=", "missing", "fails", "garbled");
        if (how.equals("garbled")) {
            return new GarbleFile(node, path);
        }
        return new Action.Sysfs(
                node,
                path,
                switch (how) {
                    case "missing" -> new FileSpec.Missing();
                    case "fails" ->
                        new FileSpec.Failing(Names.constant(Errno.class, "error", word("an error, such as EINVAL,")));
                    default -> FileSpec.Content.line(rest());
                });
    }

    /** The word just read, and all that follows it. */
    String fromLastWord() {
        return words.group() + " " + rest();
    }

    private String rest() {
        String rest = text.substring(words.end()).strip();
        words.region(text.length(), text.length());
        return rest;
    }

    /** The next word, which stays to be read; empty at the end. */
    String peek() {
        Matcher next = WORD.matcher(text);
        return next.find(words.end()) ? next.group() : "";
    }

    String keyword(String... choices) {
        String word = word("'" + String.join("' or '", choices) + "'");
        String keyword = word.toLowerCase(Locale.ROOT);
        if (!List.of(choices).contains(keyword)) {
            throw Names.unknown("word", word, List.of(choices));
        }
        return keyword;
    }

    String word(String expected) {
        if (!words.find()) {
            throw new InputException(expected + " is missing at the end");
        }
        return words.group();
    }
}
