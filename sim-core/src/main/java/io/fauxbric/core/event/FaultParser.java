package io.fauxbric.core.event;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.base.Numbers;
import io.fauxbric.core.fault.DeviceFaults;
import io.fauxbric.core.fault.WcStatus;
import io.fauxbric.core.spec.PortName;
import io.fauxbric.core.trace.Verb;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the rest of an event, once {@link EventParser} has seen that it is a fault of a call, a request or a link. */
final class FaultParser {
    private static final Pattern PERCENTAGE = Pattern.compile("(\\d{1,3}(?:\\.\\d{1,4})?)%");

    private final EventParser words;

    FaultParser(EventParser words) {
        this.words = words;
    }

    /** After {@code fail}. */
    Action call() {
        String place = words.word("'every' or a place, such as 3rd,");
        int nth = place.equalsIgnoreCase("every") ? DeviceFault.FailCall.EVERY : Ordinals.parse(place);
        Verb verb = Verb.parse(words.word("a call, such as reg_mr,"));
        String adapter = onAdapterWith();
        return new DeviceFault.FailCall(
                adapter, verb, nth, Names.constant(Errno.class, "error", words.word("an error, such as ENOMEM,")));
    }

    /** After {@code complete}. */
    Action request() {
        int nth = Ordinals.parse(words.word("a place, such as 3rd,"));
        DeviceFaults.Queue queue = Names.constant(DeviceFaults.Queue.class, "queue", words.keyword("send", "receive"));
        String adapter = onAdapterWith();
        return new DeviceFault.FailRequest(
                adapter, queue, nth, WcStatus.parse(words.word("a status, such as RETRY_EXC_ERR,")));
    }

    /** After {@code device exhaust ADAPTER}. */
    Action exhaust(String adapter) {
        return new DeviceFault.Exhaust(
                adapter,
                Names.constant(DeviceFault.Exhaust.Resource.class, "resource", words.word("a resource, such as qp,")),
                length());
    }

    /** After {@code link loss PORT}. */
    Action loss(PortName port) {
        String text = words.word("a percentage");
        Matcher percentage = PERCENTAGE.matcher(text);
        if (!percentage.matches() || Double.parseDouble(percentage.group(1)) > 100) {
            throw new InputException("'" + text + "' is not a percentage from 0% to 100%, with up to four decimals");
        }
        return new LinkFault.Loss(
                port,
                new BigDecimal(percentage.group(1))
                        .movePointRight(LinkFault.Loss.PERCENT_DIGITS)
                        .intValueExact(),
                length());
    }

    /** After {@code link drop PORT}. */
    Action drop(PortName port) {
        int packets = Numbers.inRange(words.word("a number of packets"), 1, Integer.MAX_VALUE);
        words.keyword("packets", "packet");
        return new LinkFault.Drop(port, packets);
    }

    /** After {@code link delay PORT}. */
    Action delay(PortName port) {
        return new LinkFault.Delay(port, Range.ofTimes(words.word("a duration")), length());
    }

    private String onAdapterWith() {
        words.keyword("on");
        String adapter = words.word("an adapter, such as node1/mlx5_0,");
        words.keyword("with");
        return adapter;
    }

    private Optional<Duration> length() {
        if (words.peek().isEmpty()) {
            return Optional.empty();
        }
        words.keyword("for");
        return Optional.of(Numbers.duration(words.word("a duration")));
    }
}
