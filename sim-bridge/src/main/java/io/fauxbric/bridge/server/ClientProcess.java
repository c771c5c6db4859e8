package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.Errno;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One program in one process, from its first call until it exits or calls exec. Guarded by the cluster's lock. */
public final class ClientProcess {
    /** Descriptors are collected at once, so this many waiting means that the client is not collecting them. */
    private static final int MAX_OFFERS = 1024;

    private final int pid;
    private final long image;
    private final Node node;
    private final ProcessMemory memory;
    private final Map<Long, Integer> offers = new HashMap<>();
    private final Set<Runnable> endActions = new LinkedHashSet<>();
    private final Map<Class<?>, Object> attachments = new HashMap<>();
    /** Replaced and never changed, since taking a post may let go of the lock. */
    private List<Channel> channels = List.of();

    private long lastTicket;
    private boolean ended;

    ClientProcess(int pid, long image, Node node) {
        this.pid = pid;
        this.image = image;
        this.node = node;
        this.memory = new ProcessMemory(pid);
    }

    public int pid() {
        return pid;
    }

    long image() {
        return image;
    }

    public Node node() {
        return node;
    }

    public ProcessMemory memory() {
        return memory;
    }

    /** A service's state for this process, made on first use. */
    public <T> T attachment(Class<T> type, Supplier<T> initial) {
        return type.cast(attachments.computeIfAbsent(type, key -> initial.get()));
    }

    /** Runs {@code action} when the program ends; at once if it has. */
    public void onEnd(Runnable action) {
        if (ended) {
            action.run();
        } else {
            endActions.add(action);
        }
    }

    void add(Channel channel) {
        channels = Stream.concat(channels.stream(), Stream.of(channel)).toList();
    }

    void remove(Channel channel) {
        channels = channels.stream().filter(each -> each != channel).toList();
    }

    /** Carries out all that it has posted, on whichever CPU. */
    void takePosts() {
        channels.forEach(Channel::takePosts);
    }

    long offer(int fd) {
        if (ended || offers.size() >= MAX_OFFERS) {
            Linux.close(fd);
            throw Errno.EMFILE.because("the process collects no descriptors");
        }
        offers.put(++lastTicket, fd);
        return lastTicket;
    }

    Optional<Integer> collect(long ticket) {
        return Optional.ofNullable(offers.remove(ticket));
    }

    void end() {
        ended = true;
        node.cluster().lock().awaitCopies();
        memory.close();
        channels.forEach(Channel::close);
        offers.values().forEach(Linux::close);
        offers.clear();
        List.copyOf(endActions).forEach(Runnable::run);
        endActions.clear();
    }
}
