package io.fauxbric.core.spec;

import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Says where the subnet manager is for the ports that do not: it has to be at a LID that they can reach. */
final class Subnets {
    private static final int USUAL_MANAGER = 1;

    /** A set of a union-find. */
    private static final class Subnet {
        private Subnet parent = this;
        private int manager;
        private int certainty;

        @SuppressWarnings("ReferenceEquality")
        Subnet root() {
            Subnet at = this;
            while (at.parent != at) {
                at.parent = at.parent.parent;
                at = at.parent;
            }
            return at;
        }

        void offer(int lid, int weight) {
            if (lid != 0 && weight > certainty) {
                manager = lid;
                certainty = weight;
            }
        }
    }

    private final Map<Object, Subnet> members = new HashMap<>();

    /** Notes a cable between two builders, each of a switch or of an adapter's port. */
    void join(Object one, Object other) {
        of(one).parent = of(other);
    }

    private Subnet of(Object member) {
        return members.computeIfAbsent(member, _ -> new Subnet()).root();
    }

    /** It is at the LID that another port of the subnet names; or else at LID 1; or else on the first port. */
    void placeManagers(List<PortBuilder> ports, Collection<SwitchBuilder> switches) {
        members.values().forEach(subnet -> subnet.certainty = 0);
        for (PortBuilder port : ports) {
            of(port).offer(port.givenSmLid(), 3);
            of(port).offer(port.assignedLid(), port.assignedLid() == USUAL_MANAGER ? 2 : 1);
        }
        switches.stream().filter(each -> each.lid() == USUAL_MANAGER).forEach(each -> of(each).offer(USUAL_MANAGER, 2));
        ports.forEach(port -> port.assumeSmLid(port.hasCable() ? of(port).manager : USUAL_MANAGER));
    }
}
