package io.fauxbric.checks.getinfo.laws;

import java.util.List;

/** What went wrong, in words, and as things that a C program can see for itself. */
public record Evidence(String detail, List<Sighting> sightings) {
    public Evidence(String detail, Sighting... sightings) {
        this(detail, List.of(sightings));
    }
}
