package io.fauxbric.scenarios.replay;

import io.fauxbric.core.base.InputException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Reads the lines of one file that opensm or a kernel wrote. They may stand among other tools' output. */
public final class Log {
    private static final String CLOCK = "\\d\\d?:\\d\\d:\\d\\d";
    private static final String TIME = "(?<time>" + CLOCK + "(?:[.,]\\d{1,9})?)";
    private static final String DATE = "(?<month>" + Calendar.MONTH + ")\\s++(?<day>\\d\\d?)\\s++";
    private static final String UPTIME = "\\[\\s*+(?<uptime>\\d{1,9}\\.\\d{1,9})]";
    private static final String ISO = "\\d{4}-(?<month>\\d\\d)-(?<day>\\d\\d)[T ]" + TIME + "(?:Z|[+-]\\d\\d:?\\d\\d)?";
    private static final String SENDER = "\\s++(?:(?<host>[\\w.-]++)\\s++)?kernel:(?:\\s*+" + UPTIME + ")?";

    private static final Pattern OPENSM = line(DATE + "(?<time>" + CLOCK
            + ")\\s++(?<micros>\\d{6})\\s++\\[\\p{XDigit}++]\\s++(?:0x\\p{XDigit}++\\s++)?->");

    /** Syslog in both styles, and dmesg plain, with {@code -T} and with {@code --time-format iso}. */
    private static final List<Pattern> KERNEL = List.of(
            line(DATE + TIME + SENDER),
            line(ISO + SENDER),
            line("(?:<\\d>)?" + UPTIME),
            line("\\[[a-z]{3}\\s++" + DATE + TIME + "\\s++\\d{4}]"),
            line("\\d{4}-(?<month>\\d\\d)-(?<day>\\d\\d)T(?<time>" + CLOCK + ",\\d{6})[+-]\\d\\d:?\\d\\d"));

    private final Timeline timeline;
    private final Calendar calendar = new Calendar();
    private final OpensmMessages opensm = new OpensmMessages();
    private boolean found;

    Log(Timeline timeline) {
        this.timeline = timeline;
    }

    /** Takes a line if it is a log's, and returns whether it was. */
    public boolean read(String text, String place) {
        try {
            Matcher line = OPENSM.matcher(text);
            if (line.matches()) {
                String time = line.group("time") + "." + line.group("micros");
                return add(
                        calendar.date(line.group("month"), line.group("day"), time), place, opensm.read(message(line)));
            }
            for (Pattern form : KERNEL) {
                if (line.usePattern(form).matches()) {
                    Stamp stamp = form.namedGroups().containsKey("month")
                            ? calendar.date(line.group("month"), line.group("day"), line.group("time"))
                            : calendar.uptime(line.group("uptime"));
                    String host = form.namedGroups().containsKey("host") ? line.group("host") : null;
                    return add(stamp, place, KernelMessages.read(Optional.ofNullable(host), message(line)));
                }
            }
            return false;
        } catch (InputException e) {
            throw e.at(place);
        }
    }

    public boolean hasLines() {
        return found;
    }

    private boolean add(Stamp stamp, String place, Optional<Consumer<Stage>> placing) {
        found = true;
        timeline.note(stamp);
        placing.ifPresent(each -> timeline.add(new Sighting(stamp, place, each)));
        return true;
    }

    /** With single blanks, as pastes do not keep runs of them. */
    private static String message(Matcher line) {
        return StringUtils.normalizeSpace(line.group("message"));
    }

    private static Pattern line(String prefix) {
        return Pattern.compile(prefix + "(?<message>.*)", Pattern.CASE_INSENSITIVE | Pattern.DOTALL);
    }
}
