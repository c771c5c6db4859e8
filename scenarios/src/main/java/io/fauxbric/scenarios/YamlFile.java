package io.fauxbric.scenarios;

import io.fauxbric.core.base.InputException;
import java.io.ByteArrayInputStream;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Optional;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.api.YamlUnicodeReader;
import org.snakeyaml.engine.v2.composer.Composer;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.ReaderException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/** One YAML file, and the limits on the work that it can cause. */
final class YamlFile {
    static final int MOST_BYTES = 16 << 20;
    static final int DEEPEST = 20;
    /** Ranges, counts, defaults and aliases multiply, so the one limit is on what they come to. */
    static final int MOST_VALUES = 2_000_000;

    private final String name;
    private long values;

    private YamlFile(String name) {
        this.name = name;
    }

    /** The top value of the file's one document. */
    static YamlValue read(byte[] bytes, String name) {
        if (bytes.length > MOST_BYTES) {
            throw new InputException("a scenario file has at most " + (MOST_BYTES >> 20) + " MiB").at(name);
        }
        YamlFile file = new YamlFile(name);
        return new YamlValue(file, file.compose(bytes));
    }

    String place(Optional<Mark> mark) {
        return name + mark.map(found -> ":" + (found.getLine() + 1)).orElse("");
    }

    /** Counts values towards {@link #MOST_VALUES}. */
    void spend(long count, Optional<Mark> mark) {
        values += count;
        if (values > MOST_VALUES) {
            throw new InputException("a scenario comes to at most " + MOST_VALUES
                            + " values once its ranges, counts and aliases are written out")
                    .at(place(mark));
        }
    }

    private Node compose(byte[] bytes) {
        LoadSettings settings = LoadSettings.builder()
                .setSchema(new FailsafeSchema())
                .setCodePointLimit(MOST_BYTES)
                // The reader copies its window at each refill, which is quadratic for a long value.
                .setBufferSize(bytes.length + 2)
                .setMaxAliasesForCollections(MOST_VALUES)
                .build();
        try {
            StreamReader text = new StreamReader(settings, new YamlUnicodeReader(new ByteArrayInputStream(bytes)));
            return new Composer(settings, new BoundedParser(settings, text))
                    .getSingleNode()
                    .orElseThrow(() -> new InputException("the file is empty").at(name));
        } catch (MarkedYamlEngineException e) {
            String context = e.getContext() == null || e.getContext().isEmpty() ? "" : e.getContext() + ", ";
            String hint = new String(bytes, StandardCharsets.UTF_8).contains("\u00a0")
                    ? "; the file has no-break spaces, which YAML does not take for spaces"
                    : "";
            throw new InputException("not valid YAML: " + context + e.getProblem() + hint)
                    .at(place(e.getProblemMark()));
        } catch (YamlEngineException e) {
            boolean binary = e instanceof ReaderException || e.getCause() instanceof CharacterCodingException;
            throw new InputException(
                            binary
                                    ? "neither a tar archive nor YAML text in UTF-8, nor a known recording"
                                    : "not valid YAML: " + e.getMessage())
                    .at(name);
        }
    }

    /** The composer recurses, so depth is checked before it sees an event. */
    private final class BoundedParser extends ParserImpl {
        private int depth;

        BoundedParser(LoadSettings settings, StreamReader text) {
            super(settings, text);
        }

        @Override
        public Event next() {
            Event event = super.next();
            spend(1, event.getStartMark());
            if (event instanceof CollectionEndEvent) {
                depth--;
            } else if (event instanceof CollectionStartEvent && ++depth > DEEPEST) {
                throw new InputException("a scenario nests at most " + DEEPEST + " deep")
                        .at(place(event.getStartMark()));
            }
            return event;
        }
    }
}
