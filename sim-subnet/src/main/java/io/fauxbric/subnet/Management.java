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

    /** Takes a MAD that has reached {@code end}, having come into its device by {@code entry}. */
    void arrive(EndPort end, Port entry, Datagram datagram) {
        byte[] mad = datagram.mad();
        int managementClass = Mad.CLASS.get(mad);
        if (Mad.BASE_VERSION.get(mad) != 1) {
            return;
        }
        if (!Mad.isGetOrSet(mad)) {
            if (Mad.METHOD.get(mad) == Mad.TRAP_REPRESS && managementClass == Mad.CLASS_SUBNET) {
                traps.repress(end, Mad.TRANSACTION.getLong(mad));
            }
            toAgent(end, datagram);
        } else if (managementClass == Mad.CLASS_PERFORMANCE) {
            transit.send(end, datagram.with(PerformanceAgent.answer(end, mad)));
        } else if (Mad.isSubnetClass(managementClass) && !asksForManager(mad)) {
            subnetAgent.answer(end, entry, mad, response -> transit.send(end, datagram.with(response)));
        } else if (!toAgent(end, datagram)) {
            boolean builtIn = asksForManager(mad) && cluster.fabric().manager().isInCharge() && end.hasLid(end.smLid());
            transit.send(
                    end,
                    datagram.with(
                            builtIn ? administrator.answerSmInfo(end, mad) : Mad.response(mad, Mad.BAD_ATTRIBUTE)));
        }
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
