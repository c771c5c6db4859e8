package io.fauxbric.scenarios.recording;

import io.fauxbric.core.facts.DeviceFacts;
import io.fauxbric.core.facts.HostFacts;
import io.fauxbric.core.facts.Survey;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The adapters that a tool lists on its own host. A name that comes again starts the listing of another host. */
final class HostListing {
    private final Survey survey;
    private final Map<String, DeviceFacts> adapters = new HashMap<>();
    private final Set<List<Object>> entries = new HashSet<>();
    private @Nullable HostFacts host;

    HostListing(Survey survey) {
        this.survey = survey;
    }

    /** The adapter of an entry, where {@code part} tells the entries of one adapter apart. */
    DeviceFacts adapter(String name, Object part, Line line) {
        if (host == null || entries.contains(List.of(name, part))) {
            host = survey.host(line.place());
            adapters.clear();
            entries.clear();
        }
        entries.add(List.of(name, part));
        HostFacts owner = host;
        return adapters.computeIfAbsent(name, _ -> survey.adapter(owner, name, line.place()));
    }
}
