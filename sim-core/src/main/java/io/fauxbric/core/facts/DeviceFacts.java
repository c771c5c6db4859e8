package io.fauxbric.core.facts;

import io.fauxbric.core.base.InputException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What is known of one adapter or switch. Some recordings do not tell which of the two it is. */
public final class DeviceFacts extends Facts {
    private static final int MOST_PORTS = 0xffff;

    private final NavigableMap<Integer, PortFacts> ports = new TreeMap<>();
    private final List<Object> aliases = new ArrayList<>(0);
    private @Nullable HostFacts host;
    private @Nullable DeviceFacts mergedInto;

    DeviceFacts(String place) {
        super(place);
    }

    public PortFacts port(int number) {
        if (number < 0 || number > MOST_PORTS) {
            throw new InputException(number + " is not a port's number");
        }
        return ports.computeIfAbsent(number, _ -> new PortFacts(this, number));
    }

    /** Makes it one with every other device that is known by an equal object. A {@code Long} stands for a GUID. */
    public void knownAs(Object alias) {
        aliases.add(alias);
    }

    NavigableMap<Integer, PortFacts> ports() {
        return ports;
    }

    List<Object> aliases() {
        return aliases;
    }

    /** Every GUID that it or a port of it is known by, the node GUID first. */
    Stream<Long> guids() {
        return Stream.of(
                        get(Fact.NODE_GUID).stream(),
                        ports.values().stream().flatMap(port -> port.guid().stream()),
                        aliases.stream().filter(Long.class::isInstance).map(Long.class::cast))
                .flatMap(Function.identity())
                .filter(guid -> guid != 0);
    }

    Optional<HostFacts> host() {
        return Optional.ofNullable(host).map(HostFacts::current);
    }

    void setHost(HostFacts owner) {
        host = owner;
    }

    /** Where no recording says, a switch shows itself by many ports, or by one LID on several. */
    boolean isSwitch() {
        return get(Fact.IS_SWITCH).orElseGet(() -> {
            List<Integer> lids =
                    ports.values().stream().flatMap(port -> port.lid().stream()).toList();
            return host == null
                    && get(Fact.DESCRIPTION).flatMap(Descriptions::adapterLabel).isEmpty()
                    && !ports.isEmpty()
                    && (ports.firstKey() == 0
                            || ports.lastKey() > 2
                            || Set.copyOf(lids).size() < lids.size());
        });
    }

    /** What it has been merged into, or itself. */
    DeviceFacts current() {
        DeviceFacts device = this;
        while (device.mergedInto != null) {
            device = device.mergedInto;
        }
        return device;
    }

    @SuppressWarnings("ReferenceEquality")
    void absorb(DeviceFacts other) {
        if (other == this) {
            return;
        }
        other.mergedInto = this;
        takeAll(other);
        other.aliases.stream()
                .filter(alias -> alias instanceof Long && aliases.isEmpty())
                .forEach(aliases::add);
        other.ports.forEach((number, port) -> port(number).absorb(port));
        other.host().ifPresent(theirs -> host().ifPresentOrElse(ours -> ours.absorb(theirs), () -> host = theirs));
    }

    @Override
    String subject() {
        return get(Fact.NAME)
                .map(name -> host().flatMap(HostFacts::name)
                                .map(owner -> owner + "/")
                                .orElse("")
                        + name)
                .or(() -> get(Fact.DESCRIPTION).map(text -> "'" + text + "'"))
                .or(() -> guids().findFirst().map(guid -> "0x" + HexFormat.of().toHexDigits(guid)))
                .orElse("the device");
    }
}
