package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.catalogue.Attribute;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.Facts;
import io.fauxbric.core.facts.PortFacts;
import io.fauxbric.core.facts.Survey;
import java.util.HashSet;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the tools that print a heading for an adapter or a port, and then lines of {@code key: value}. */
abstract class KeyValueReader extends ToolReader {
    private static final Pattern PAIR = Line.pattern("([^:]{1,40}+): (.*)");

    /** A line's value, and where to put it. */
    record Value(String text, String place) {
        <T> void into(Facts owner, Fact<T> fact, Function<String, T> parser) {
            owner.set(fact, parser.apply(whole()), place);
        }

        void into(Facts owner, Attribute<?> attribute) {
            owner.set(attribute, whole(), place);
        }

        void guidInto(Facts owner, Fact<Long> fact) {
            if (!Values.isHidden(text)) {
                into(owner, fact, Values::guid);
            }
        }

        String whole() {
            if (text.isEmpty()) {
                throw new InputException("this line has no value; was it cut or wrapped?");
            }
            return text;
        }
    }

    private final Pattern heading;
    private final Pattern portHeading;
    private final HostListing listing;
    private final Set<String> adapterKeys = new HashSet<>();
    private @Nullable DeviceFacts adapter;
    private @Nullable PortFacts port;

    /** The heading's first group is an adapter's name, and the port heading's last a port's number. A line may be both. */
    KeyValueReader(Survey survey, Pattern heading, Pattern portHeading) {
        super(survey, Line.matching(heading));
        this.heading = heading;
        this.portHeading = portHeading;
        this.listing = new HostListing(survey);
    }

    abstract void readAdapter(DeviceFacts facts, String key, Value value);

    abstract void readPort(PortFacts facts, String key, Value value);

    /** Takes a line of an adapter's that is no pair. */
    void readWord(DeviceFacts facts, Line line) {}

    @Override
    final void read(Line line) {
        Matcher title = line.match(heading);
        Optional<Integer> number =
                Optional.ofNullable(line.match(portHeading)).map(found -> Values.port(found.group(found.groupCount())));
        if (title != null) {
            adapter = listing.adapter(title.group(1), number, line);
            port = null;
            adapterKeys.clear();
        }
        DeviceFacts current = Objects.requireNonNull(adapter);

        Matcher pair = line.match(PAIR);
        if (number.isPresent()) {
            port = current.port(number.get());
        } else if (pair == null) {
            readWord(current, line);
        } else {
            String key = pair.group(1).toLowerCase(Locale.ROOT).replaceAll("[\\s_]", "");
            Value value = new Value(pair.group(2), line.place());
            if (port != null) {
                readPort(port, key, value);
            } else if (adapterKeys.add(key)) {
                // A key that comes again belongs to a section further down, as the max_sge of tag matching does.
                readAdapter(current, key, value);
            }
        }
    }
}
