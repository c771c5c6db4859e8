package io.fauxbric.scenarios.replay;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.event.Event;
import io.fauxbric.core.event.Range;
import io.fauxbric.core.event.Trigger;
import io.fauxbric.core.spec.ClusterSpec;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What all of a scenario's logs and watched recordings tell. Those with dates share one clock. */
public final class Timeline {
    private static final Pattern CLOCK_TIME = Pattern.compile(
            "(?:(" + Calendar.MONTH + ")\\s+(\\d\\d?)\\s+)?(\\d\\d?:\\d\\d(?::\\d\\d(?:\\.\\d{1,9})?)?)",
            Pattern.CASE_INSENSITIVE);

    /** The events, and one message for each line that could not become one. */
    public record Placed(List<Event> events, List<String> unplaced) {}

    private final List<Sighting> sightings = new ArrayList<>();
    private boolean hasLines;
    private long firstDate = Long.MAX_VALUE;
    private long lastDate = Long.MIN_VALUE;

    /** A reader for one more file. */
    public Log newLog() {
        return new Log(this);
    }

    public boolean hasLines() {
        return hasLines;
    }

    void note(Stamp stamp) {
        hasLines = true;
        if (stamp.dated()) {
            firstDate = Math.min(firstDate, stamp.nanos());
            lastDate = Math.max(lastDate, stamp.nanos());
        }
    }

    void add(Sighting sighting) {
        sightings.add(sighting);
    }

    /** What happened up to the window's start has no trigger, so a command starts in the state of that moment. */
    public Placed place(ClusterSpec cluster, Window window) {
        if (!hasLines && window.needsLog()) {
            throw new InputException("--speed, --from and --to need a log or a watched recording; add one with -s");
        } else if (sightings.isEmpty()) {
            return new Placed(List.of(), List.of());
        }
        long from = window.from().map(text -> offset(text, "--from", 0)).orElse(0L);
        long to = window.to().map(text -> offset(text, "--to", from)).orElse(Long.MAX_VALUE);
        if (to < from) {
            throw new InputException("--to is before --from, or before the log's first line");
        }
        long start = Math.max(0, from);
        Stage stage = new Stage(cluster, window.node());
        sightings.stream()
                .sorted(Comparator.comparingLong(this::offset))
                .forEach(sighting -> stage.play(sighting, offset(sighting)));
        return new Placed(
                stage.steps().stream()
                        .filter(step -> step.nanos() <= Math.max(0, to))
                        .map(step -> new Event(trigger(step.nanos() - start, window.speed()), step.action()))
                        .toList(),
                stage.remarks().stream()
                        .filter(remark -> remark.nanos() <= to)
                        .map(remark -> remark.place() + ": not replayed: " + remark.why())
                        .toList());
    }

    private static Trigger trigger(long nanos, double speed) {
        return nanos <= 0 ? new Trigger.Now() : new Trigger.At(Range.of(Math.round(nanos / speed)));
    }

    private long offset(Sighting sighting) {
        return sighting.stamp().nanos() - (sighting.stamp().dated() ? firstDate : 0);
    }

    /** A time without a date is on the day of {@code earliest} or, if that is past and the log goes on, on the next. */
    private long offset(String text, String option, long earliest) {
        try {
            if (!text.contains(":")) {
                return Numbers.duration(text.strip()).toNanos();
            }
            Matcher clock = CLOCK_TIME.matcher(text.strip());
            if (!clock.matches()) {
                throw new InputException("'" + text + "' is not a time, such as 90m, 03:12 or 'Mar 8 03:12:09'");
            } else if (firstDate == Long.MAX_VALUE) {
                throw new InputException("the log has no dates, so give a time since its first line, such as 90s");
            } else if (clock.group(1) != null) {
                long date = new Calendar()
                        .date(clock.group(1), clock.group(2), clock.group(3))
                        .nanos();
                return date - firstDate + (date < firstDate - 180 * Calendar.DAY ? 365 * Calendar.DAY : 0);
            }
            long floor = firstDate + earliest;
            long date = floor - Math.floorMod(floor, Calendar.DAY) + Calendar.timeOfDay(clock.group(3));
            boolean nextDay = date < floor
                    && (option.equals("--to")
                            ? floor / Calendar.DAY < lastDate / Calendar.DAY
                            : date + Calendar.DAY <= lastDate);
            return date - firstDate + (nextDay ? Calendar.DAY : 0);
        } catch (InputException e) {
            throw e.at(option);
        }
    }
}
