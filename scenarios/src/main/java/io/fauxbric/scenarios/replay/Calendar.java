package io.fauxbric.scenarios.replay;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Numbers;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Month;
import java.util.Arrays;

/** Turns one file's times into stamps. Most logs have no year, and an uptime starts again at each boot. */
final class Calendar {
    static final long DAY = Duration.ofDays(1).toNanos();
    static final String MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)";

    private static final long SECOND = Duration.ofSeconds(1).toNanos();
    private static final int MOST_YEARS = 10;

    private long yearStart;
    private boolean leap;
    private long lastDate;
    private long lastUptime = -1;
    private long elapsed;

    /** The month is a number or an English abbreviation, and the time {@code 3:12} or {@code 03:12:09.25}. */
    Stamp date(String month, String day, String time) {
        Month named = month(month);
        leap |= named == Month.FEBRUARY && day.equals("29");
        long inYear = (named.firstDayOfYear(leap) + Integer.parseInt(day) - 2) * DAY + timeOfDay(time);
        if (yearStart + inYear < lastDate - 180 * DAY) {
            yearStart += (leap ? 366 : 365) * DAY;
            leap = false;
        }
        if (yearStart > MOST_YEARS * 366 * DAY) {
            throw new InputException("a log spans at most " + MOST_YEARS + " years; are its lines in order?");
        }
        lastDate = yearStart + inYear;
        return new Stamp(true, lastDate);
    }

    /** Nothing tells how long a reboot took, so it takes no time. */
    Stamp uptime(String seconds) {
        long now = nanos(seconds);
        elapsed += lastUptime < 0 ? 0 : Math.max(0, now - lastUptime);
        lastUptime = now;
        if (elapsed > MOST_YEARS * 366 * DAY) {
            throw new InputException("a log spans at most " + MOST_YEARS + " years");
        }
        return new Stamp(false, elapsed);
    }

    static long timeOfDay(String time) {
        String[] parts = time.split(":", -1);
        return (Numbers.inRange(parts[0], 0, 23) * 60L + Numbers.inRange(parts[1], 0, 59)) * 60 * SECOND
                + (parts.length > 2 ? nanos(parts[2]) : 0);
    }

    private static long nanos(String seconds) {
        return new BigDecimal(seconds.replace(',', '.')).movePointRight(9).longValue();
    }

    private static Month month(String text) {
        return Arrays.stream(Month.values())
                .filter(month -> month.name().regionMatches(true, 0, text, 0, 3))
                .findFirst()
                .orElseGet(() -> Month.of(Numbers.inRange(text, 1, 12)));
    }
}
