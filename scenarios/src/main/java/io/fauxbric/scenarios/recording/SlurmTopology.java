package io.fauxbric.scenarios.recording;

import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.Names;
import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.Fact;
import io.fauxbric.core.facts.HostFacts;
import io.fauxbric.core.facts.Survey;
import io.fauxbric.scenarios.HostRange;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads Slurm's {@code topology.conf} for {@code topology/tree}, which names switches and hosts, and no ports. */
final class SlurmTopology extends ToolReader {
    private static final Pattern START = Line.pattern("SwitchName =");
    private static final Pattern CONTINUED = Line.pattern("(?:Nodes|Switches) =");
    private static final Pattern SETTING = Line.pattern(" (\\w++) = (?:\"([^\"]*+)\"|([^\\s\"]++)) ");
    private static final List<String> KEYS = List.of("switchname", "nodes", "switches", "linkspeed");

    private final Map<String, DeviceFacts> switches = new HashMap<>();
    private final Map<String, HostFacts> hosts = new HashMap<>();
    private final Map<String, String> undeclared = new LinkedHashMap<>();
    private final Set<String> declared = new HashSet<>();
    private final StringBuilder pending = new StringBuilder();
    private String lastPlace = "";

    SlurmTopology(Survey survey) {
        super(survey, Line.starting(START));
    }

    @Override
    void read(Line line) {
        if (pending.isEmpty() && !startsAt(line)) {
            if (line.startsWith(CONTINUED)) {
                throw line.damaged("topology.conf");
            }
            return;
        }
        String text = line.text().split("#", 2)[0].strip();
        lastPlace = line.place();
        if (text.endsWith("\\")) {
            pending.append(text, 0, text.length() - 1);
        } else {
            readSwitch(settings(pending + text, line), line.place());
            pending.setLength(0);
        }
    }

    @Override
    void finish() {
        if (!pending.isEmpty()) {
            throw new InputException("the file ends after a '\\'").at(lastPlace);
        }
        undeclared.forEach((name, place) -> {
            throw Names.unknown("switch", name, declared).at(place);
        });
    }

    private static Map<String, String> settings(String text, Line line) {
        Map<String, String> settings = new HashMap<>();
        Matcher setting = SETTING.matcher(text);
        for (int at = 0; at < text.length(); at = setting.end()) {
            if (!setting.region(at, text.length()).lookingAt()) {
                throw line.damaged("topology.conf");
            }
            String key = setting.group(1).toLowerCase(Locale.ROOT);
            if (!KEYS.contains(key)) {
                throw Names.unknown("setting", setting.group(1), KEYS);
            }
            settings.put(key, Objects.requireNonNullElse(setting.group(2), setting.group(3)));
        }
        return settings;
    }

    private void readSwitch(Map<String, String> settings, String place) {
        String name = settings.getOrDefault("switchname", "");
        if (!declared.add(name)) {
            throw new InputException("the switch '" + name + "' is given twice");
        }
        DeviceFacts parent = named(name, place);
        undeclared.remove(name);
        for (String host : names(settings.get("nodes"))) {
            survey.hang(
                    parent,
                    hosts.computeIfAbsent(host, _ -> {
                        HostFacts seen = survey.host(place);
                        seen.set(Fact.HOST_NAME, host, place);
                        return seen;
                    }),
                    place);
        }
        names(settings.get("switches")).forEach(child -> survey.hang(parent, named(child, place), place));
    }

    /** {@code scontrol show topology} writes {@code (null)} for none. */
    private static List<String> names(@Nullable String range) {
        return range == null || range.isEmpty() || range.equals("(null)") ? List.of() : HostRange.expand(range);
    }

    private DeviceFacts named(String name, String place) {
        return switches.computeIfAbsent(name, _ -> {
            DeviceFacts seen = survey.device(place);
            seen.set(Fact.IS_SWITCH, true, place);
            seen.set(Fact.NAME, name, place);
            undeclared.put(name, place);
            return seen;
        });
    }
}
