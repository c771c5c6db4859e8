package io.fauxbric.core.facts;

import io.fauxbric.core.Counter;
import io.fauxbric.core.PhysicalState;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Gid;
import io.fauxbric.core.base.GidType;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.base.LinkRate;
import io.fauxbric.core.base.Speed;
import io.fauxbric.core.spec.PortBuilder;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** What is known of one port. */
public final class PortFacts extends Facts {
    private static final int MOST_GIDS = 4096;

    private final DeviceFacts device;
    private final int number;
    private final Set<Integer> gidSlots = new TreeSet<>();
    private Map<Counter, Long> counters = Map.of();

    PortFacts(DeviceFacts device, int number) {
        super(device.place());
        this.device = device;
        this.number = number;
    }

    /** Whether a subnet manager gave out this LID. Ports without one show 0 or 65535. */
    public static boolean isAssigned(int lid) {
        return lid > 0 && lid <= PortBuilder.LAST_UNICAST_LID;
    }

    /** Records a slot of the GID table. An empty one, in either of its spellings, is passed over. */
    public void gid(int slot, Gid gid, Optional<GidType> type, String where) {
        if (slot >= MOST_GIDS) {
            throw new InputException("a GID table has at most " + MOST_GIDS + " slots");
        }
        if (gid.interfaceId() != 0) {
            gidSlots.add(slot);
            set(Fact.gid(slot), gid, where);
            type.ifPresent(known -> set(Fact.gidType(slot), known, where));
        }
    }

    /** Records the logical state by its code. Linux's two further ones, NOP and ACTIVE_DEFER, count as the nearest. */
    public void state(int code, String where) {
        if (code < 0 || code > PortState.ACTIVE.code() + 1) {
            throw new InputException(code + " is not a port's state");
        }
        set(
                Fact.STATE,
                Collections.min(
                        EnumSet.allOf(PortState.class),
                        Comparator.comparingInt(state -> Math.abs(state.code() - code))),
                where);
    }

    /** Records the physical state by its code, unless it is one that a link passes through while it trains. */
    public void physicalState(int code, String where) {
        Arrays.stream(PhysicalState.values())
                .filter(state -> state.code() == code)
                .forEach(state -> set(Fact.PHYSICAL_STATE, state, where));
    }

    /** Counters only rise, so of two readings the higher is the later. */
    public void count(Counter counter, long value) {
        if (value != 0) {
            if (counters.isEmpty()) {
                counters = new EnumMap<>(Counter.class);
            }
            counters.merge(counter, value < 0 ? Long.MAX_VALUE : value, Math::max);
        }
    }

    DeviceFacts device() {
        return device;
    }

    int number() {
        return number;
    }

    /** The same port of what its device has been merged into. */
    PortFacts current() {
        return device.current().port(number);
    }

    Map<Counter, Long> counters() {
        return counters;
    }

    Set<Integer> gidSlots() {
        return gidSlots;
    }

    Optional<Long> guid() {
        return get(Fact.GUID).or(() -> get(Fact.gid(0)).map(Gid::interfaceId)).filter(guid -> guid != 0);
    }

    Optional<Integer> lid() {
        return get(Fact.LID).filter(PortFacts::isAssigned);
    }

    boolean isDown() {
        return get(Fact.STATE).equals(Optional.of(PortState.DOWN));
    }

    /** The rate that it showed. Where only the Gb/s are known, four lanes are likeliest. */
    Optional<LinkRate> shownRate() {
        Optional<LinkRate> rate = get(Fact.RATE);
        return get(Fact.GBPS)
                .map(gbps -> Stream.concat(rate.stream(), rate.isPresent() ? Stream.empty() : allRates())
                        .filter(each -> each.deciGbps() / 10 == gbps)
                        .findFirst()
                        .orElseThrow(() -> rate.map(other -> conflict(
                                        "the rate of " + subject(),
                                        gbps + " Gb/s",
                                        placeOf(Fact.GBPS),
                                        other.toString(),
                                        placeOf(Fact.RATE)))
                                .orElseGet(() -> new InputException("no link runs at " + gbps + " Gb/s")
                                        .at(placeOf(Fact.GBPS)))))
                .or(() -> rate);
    }

    /** The rate of its link; a port that is down shows one that means nothing. */
    Optional<LinkRate> linkRate() {
        return isDown() && !get(Fact.PHYSICAL_STATE).equals(Optional.of(PhysicalState.LINK_UP))
                ? Optional.empty()
                : shownRate();
    }

    private static Stream<LinkRate> allRates() {
        return Stream.of(4, 1, 2, 8, 12)
                .flatMap(lanes -> Arrays.stream(Speed.values()).map(speed -> new LinkRate(lanes, speed)));
    }

    void absorb(PortFacts other) {
        takeAll(other);
        gidSlots.addAll(other.gidSlots);
        other.counters.forEach(this::count);
    }

    @Override
    String subject() {
        return number == 0 ? device.subject() : device.subject() + " port " + number;
    }
}
