package io.fauxbric.core.facts;

import io.fauxbric.core.HostNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What is known of one machine. */
public final class HostFacts extends Facts {
    private final List<DeviceFacts> devices = new ArrayList<>();
    private @Nullable HostFacts mergedInto;
    private @Nullable String likelyName;

    HostFacts(String place) {
        super(place);
    }

    /** A name to use unless a recording states one. */
    public void suggestName(String name) {
        if (likelyName == null) {
            likelyName = name;
        }
    }

    Optional<String> name() {
        return get(Fact.HOST_NAME).or(() -> Optional.ofNullable(likelyName));
    }

    void add(DeviceFacts device) {
        devices.add(device);
        device.setHost(this);
    }

    List<DeviceFacts> devices() {
        return devices.stream().map(DeviceFacts::current).distinct().toList();
    }

    /** What it has been merged into, or itself. */
    HostFacts current() {
        HostFacts host = this;
        while (host.mergedInto != null) {
            host = host.mergedInto;
        }
        return host;
    }

    @SuppressWarnings("ReferenceEquality")
    void absorb(HostFacts other) {
        if (other != this) {
            other.mergedInto = this;
            other.devices.forEach(this::add);
            other.name().ifPresent(this::suggestName);
            // One file may give the host's short name, and another its full one.
            if (name().map(HostNames::shortName).equals(other.name().map(HostNames::shortName))
                    && get(Fact.HOST_NAME).isPresent()) {
                other.forget(Fact.HOST_NAME);
            }
            takeAll(other);
        }
    }

    @Override
    String subject() {
        return name().orElse("the host");
    }
}
