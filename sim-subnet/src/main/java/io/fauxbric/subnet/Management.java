package io.fauxbric.subnet;

import io.fauxbric.core.AdapterPort;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.EndPort;
import io.fauxbric.core.Port;
import io.fauxbric.core.PortState;
import io.fauxbric.core.base.Errno;
import io.fauxbric.subnet.wire.Mad;
import io.fauxbric.subnet.wire.Smp;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The management plane of a cluster: where programs register agents, as they do with Linux's {@code ib_mad}. */
public final class Management {
    final Cluster cluster;
    final Transit transit;

    private final Map<EndPort, List<Agent>> agents = new HashMap<>();
    private final SubnetAgent subnetAgent = new SubnetAgent();
    private final Administrator administrator;
    private final Traps traps;
    private int lastAgent;

    public Management(Cluster cluster) {
        this.cluster = cluster;
        this.transit = new Transit(cluster.fabric(), this);
        this.administrator = new Administrator(cluster.fabric(), subnetAgent);
        this.traps = new Traps(cluster, transit);
        cluster.fabric().onLinkChange(traps::linkChanged);
        cluster.fabric().manager().reachRivalsThrough(new RemoteGroups(this));
    }

    public Agent register(AdapterPort port, Registration registration, Agent.Listener listener) {
        registration.check(port);
        List<Agent> here = agents.computeIfAbsent(port, key -> new ArrayList<>());
        if (here.stream().anyMatch(agent -> agent.registration.overlaps(registration))) {
            throw Errno.EINVAL.because("another agent on " + port + " has one of these methods");
        }
        Agent agent = new Agent(this, port, ++lastAgent, registration, listener);
        here.add(agent);
        return agent;
    }

    void unregister(Agent agent) {
        Objects.requireNonNull(agents.get(agent.port)).remove(agent);
    }

    /** Says whether a program runs a subnet manager on a port, and tells the present master. */
    public void setHostsManager(AdapterPort port, boolean now) {
        port.setHostsManager(now);
        traps.capabilitiesChanged(port);
    }

    /** Answers for the built-in subnet manager, which every port reaches at its SM LID without crossing the fabric. */
    boolean askBuiltIn(EndPort from, Datagram request) {
        byte[] mad = request.mad();
        if (!cluster.fabric().manager().isInCharge()
                || request.lid() != from.smLid()
                || from.state() != PortState.ACTIVE
                || Mad.isResponse(mad)) {
            return false;
        }
        if (Mad.CLASS.get(mad) == Mad.CLASS_ADMINISTRATION) {
            toAgent(from, request.with(administrator.answer(from, mad)));
        } else if (asksForManager(mad)) {
            toAgent(from, request.with(administrator.answerSmInfo(from, mad)));
        } else {
            return false;
        }
        return true;
    }

    private static boolean asksForManager(byte[] mad) {
        return Mad.isSubnetClass(Mad.CLASS.get(mad)) && Mad.ATTRIBUTE.get(mad) == Smp.SM_INFO;
    }

    /** Takes a MAD that has reached {@code end} through {@code entry}, and returns the response if there is one at once. */
    @Nullable
    Datagram arrive(EndPort end, Port entry, Datagram datagram) {
        byte[] mad = datagram.mad();
        if (Mad.BASE_VERSION.get(mad) != 1) {
            return null;
        }
        if (Mad.isGetOrSet(mad)) {
            byte[] response = answer(end, entry, datagram);
            return response == null ? null : datagram.with(response);
        }
        if (Mad.METHOD.get(mad) == Mad.TRAP_REPRESS && Mad.CLASS.get(mad) == Mad.CLASS_SUBNET) {
            traps.repress(end, Mad.TRANSACTION.getLong(mad));
        }
        toAgent(end, datagram);
        return null;
    }

    private byte @Nullable [] answer(EndPort end, Port entry, Datagram request) {
        byte[] mad = request.mad();
        int managementClass = Mad.CLASS.get(mad);
        if (managementClass == Mad.CLASS_PERFORMANCE) {
            return PerformanceAgent.answer(end, mad);
        } else if (Mad.isSubnetClass(managementClass) && !asksForManager(mad)) {
            return subnetAgent.answer(end, entry, mad);
        } else if (toAgent(end, request)) {
            return null;
        }
        boolean builtIn = asksForManager(mad) && cluster.fabric().manager().isInCharge() && end.hasLid(end.smLid());
        return builtIn ? administrator.answerSmInfo(end, mad) : Mad.response(mad, Mad.BAD_ATTRIBUTE);
    }

    void afterResponse() {
        subnetAgent.portInfos.changeLinks();
    }

    private boolean toAgent(EndPort port, Datagram datagram) {
        for (Agent agent : agents.getOrDefault(port, List.of())) {
            if (agent.offer(datagram)) {
                return true;
            }
        }
        return false;
    }
}
