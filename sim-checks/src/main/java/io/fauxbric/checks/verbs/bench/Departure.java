package io.fauxbric.checks.verbs.bench;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;

/**
 * A known way in which a device does other than the model. It says what the device does in the model's place, so any
 * further difference in the same step still shows. The files beside this class describe the fields.
 */
public record Departure(
        String name,
        String reason,
        String source,
        Pattern when,
        Pattern given,
        Map<Pattern, List<String>> instead,
        Optional<Pattern> unpredictable,
        boolean diverges) {

    /** The departures in the resource {@code NAME.yaml}. */
    public static List<Departure> load(String name) {
        try (InputStream in = Objects.requireNonNull(Departure.class.getResourceAsStream(name + ".yaml"), name)) {
            return ((List<?>) new Load(LoadSettings.builder().build()).loadFromInputStream(in))
                    .stream().map(entry -> of((Map<?, ?>) entry)).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** What the device may show in place of these facts; nothing if the departure does not apply. */
    List<List<String>> apply(String situation, List<String> facts) {
        if (!when.matcher(situation).find()) {
            return List.of();
        }
        List<String> queuePairs = given.matcher(String.join("\n", facts))
                .results()
                .map(match -> match.groupCount() > 0 ? match.group(1) + " " : "")
                .distinct()
                .toList();
        // It may show on any one of the queue pairs, or on all.
        return Stream.concat(queuePairs.stream().map(List::of), Stream.of(queuePairs))
                .filter(subjects -> !subjects.isEmpty())
                .distinct()
                .map(subjects -> replace(facts, subjects))
                .filter(replaced -> instead.isEmpty() || !replaced.equals(facts))
                .map(replaced -> replaced.stream().sorted().toList())
                .toList();
    }

    private List<String> replace(List<String> facts, List<String> subjects) {
        return facts.stream()
                .flatMap(
                        fact -> subjects.stream().anyMatch(fact::startsWith) ? replace(fact).stream() : Stream.of(fact))
                .toList();
    }

    private List<String> replace(String fact) {
        for (Map.Entry<Pattern, List<String>> rule : instead.entrySet()) {
            Matcher matcher = rule.getKey().matcher(fact);
            if (matcher.matches()) {
                return rule.getValue().stream().map(matcher::replaceFirst).toList();
            }
        }
        return List.of(fact);
    }

    private static Departure of(Map<?, ?> entry) {
        Map<Pattern, List<String>> instead = new LinkedHashMap<>();
        if (entry.get("instead") instanceof Map<?, ?> rules) {
            rules.forEach((from, to) -> instead.put(Pattern.compile("^(?:" + from + ")$"), texts(to)));
        }
        return new Departure(
                texts(entry.get("name")).getFirst(),
                texts(entry.get("reason")).getFirst(),
                texts(entry.get("source")).getFirst(),
                Pattern.compile(String.join("|", texts(entry.get("when")))),
                Pattern.compile(texts(entry.get("given")).stream().findFirst().orElse("^")),
                instead,
                texts(entry.get("unpredictable")).stream().findFirst().map(Pattern::compile),
                Objects.equals(entry.get("diverges"), true));
    }

    private static List<String> texts(@Nullable Object value) {
        return switch (value) {
            case null -> List.of();
            case List<?> list -> list.stream().map(String::valueOf).toList();
            default -> List.of(value.toString());
        };
    }
}
