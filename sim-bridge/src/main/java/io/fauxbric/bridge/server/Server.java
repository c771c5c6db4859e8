package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.LocalSocket;
import io.fauxbric.bridge.os.Reactor;
import io.fauxbric.bridge.os.SharedMemory;
import io.fauxbric.bridge.os.Syscall;
import io.fauxbric.bridge.os.Threads;
import io.fauxbric.core.Cluster;
import io.fauxbric.core.HostNames;
import io.fauxbric.core.Node;
import io.fauxbric.core.base.ErrnoException;
import io.fauxbric.core.base.InputException;
import io.fauxbric.core.event.Event;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;

/** Accepts this user's processes, and gives each of their channels a thread on the CPU that the channel is for. */
public final class Server implements AutoCloseable {
    private static final int MAX_STRANGERS = 16;
    private static final int MAX_CPU = 8191;
    private static final long STACK_BYTES = 1 << 20;

    private final Cluster cluster;
    private final Consumer<Event> control;
    private final long uid = Linux.require(Syscall.GETEUID);
    private final Reactor reactor = new Reactor();
    private final FileService files;
    private final LocalSocket listener;
    private final Handlers handlers = new Handlers();
    private final Map<Integer, Attendant> attendants = new HashMap<>();
    private final Map<Integer, ClientProcess> processes = new HashMap<>();
    private final Set<LocalSocket> connections = new HashSet<>();
    private final Set<LocalSocket> strangers = new HashSet<>();
    private final Set<Thread> threads = ConcurrentHashMap.newKeySet();

    /** Takes the socket's name. Clients wait until {@link #start}. */
    public Server(Cluster cluster, String name, Consumer<Event> control) {
        this.cluster = cluster;
        this.control = control;
        this.listener = LocalSocket.listen(name);
        this.files = new FileService(cluster.lock(), reactor);
        files.serve(this);
    }

    public Cluster cluster() {
        return cluster;
    }

    /** Needs the cluster's lock. */
    public List<Integer> pids() {
        return List.copyOf(processes.keySet());
    }

    public FileService files() {
        return files;
    }

    /** Registers the handler of one of the shim's {@code OP_} numbers. */
    public void on(int op, Handler handler) {
        handlers.add(op, handler);
    }

    /** The same, for a call that the shim posts. */
    public void onPost(int op, PostHandler handler) {
        handlers.add(op, handler);
    }

    Handlers handlers() {
        return handlers;
    }

    /** Needs the cluster's lock. */
    Attendant attendant(int cpu) {
        return attendants.computeIfAbsent(cpu, _ -> new Attendant(cluster.lock(), cpu));
    }

    public void start() {
        reactor.watch(listener.fd(), Reactor.READABLE, () -> {
            start();
            listener.accept().ifPresent(this::admit);
        });
    }

    /** Another user is told why not once it has spoken, and until then may hold only a few of our descriptors. */
    private void admit(LocalSocket connection) {
        if (connection.peer().uid() != uid) {
            if (strangers.size() >= MAX_STRANGERS) {
                connection.close();
                return;
            }
            strangers.add(connection);
        }
        connections.add(connection);
        reactor.watch(connection.fd(), Reactor.READABLE, () -> answer(connection));
    }

    private void answer(LocalSocket connection) {
        connections.remove(connection);
        boolean stranger = strangers.remove(connection);
        try (connection) {
            try {
                Optional<Greeting> greeting = Greeting.parse(connection.receive());
                if (stranger) {
                    throw new InputException("the cluster belongs to another user");
                }
                greeting.ifPresent(found -> cluster.lock()
                        .run(() -> answer(connection, connection.peer().pid(), found)));
            } catch (InputException | ErrnoException e) {
                connection.send(String.valueOf(e.getMessage()).getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    private void answer(LocalSocket connection, int pid, Greeting greeting) {
        switch (greeting.kind()) {
            case Greeting.CHANNEL ->
                openChannel(connection, process(pid, greeting), Math.clamp(greeting.cpu(), 0, MAX_CPU));
            case Greeting.COLLECT ->
                Optional.ofNullable(processes.get(pid))
                        .flatMap(process -> process.collect(greeting.value()))
                        .ifPresent(fd -> {
                            connection.sendDescriptor(fd);
                            Linux.close(fd);
                        });
            case Greeting.CONTROL -> {
                control.accept(Event.parse(greeting.text()));
                connection.send(Control.DONE.getBytes(StandardCharsets.UTF_8));
            }
            default -> throw new InputException("the server does not know this request");
        }
    }

    private ClientProcess process(int pid, Greeting greeting) {
        ClientProcess known = processes.get(pid);
        if (known != null && known.image() == greeting.value()) {
            return known;
        }
        if (known != null) {
            end(known);
        }
        ClientProcess process = new ClientProcess(pid, greeting.value(), node(greeting.text()));
        int exit = (int) Linux.require(Syscall.PIDFD_OPEN, pid, 0);
        Reactor.Watch watch =
                reactor.watch(exit, Reactor.READABLE, () -> cluster.lock().run(() -> end(process)));
        process.onEnd(() -> {
            watch.cancel();
            Linux.close(exit);
        });
        processes.put(pid, process);
        return process;
    }

    private Node node(String name) {
        try {
            return name.isEmpty()
                    ? cluster.defaultNode()
                    : HostNames.node(cluster, name).orElseGet(() -> cluster.node(name));
        } catch (InputException e) {
            throw e.at("FAUXBRIC_NODE");
        }
    }

    private void end(ClientProcess process) {
        processes.remove(process.pid());
        process.end();
    }

    private void openChannel(LocalSocket connection, ClientProcess process, int cpu) {
        try (SharedMemory memory = new SharedMemory("fauxbric-mailbox", Mailbox.BYTES)) {
            Channel channel = new Channel(this, process, cpu, new Mailbox(memory.map(0, Mailbox.BYTES)));
            Thread thread = Thread.ofPlatform()
                    .daemon()
                    .name("fauxbric-" + process.pid() + "-cpu" + cpu)
                    .stackSize(STACK_BYTES)
                    .unstarted(() -> {
                        try {
                            channel.serve();
                        } finally {
                            threads.remove(Thread.currentThread());
                        }
                    });
            threads.add(thread);
            thread.start();
            connection.sendDescriptor(memory.fd());
        }
    }

    /** Lets go of every client, whose later calls fail with {@code EIO}. */
    @Override
    public void close() {
        reactor.stop();
        listener.close();
        connections.forEach(LocalSocket::close);
        cluster.lock().run(() -> List.copyOf(processes.values()).forEach(this::end));
        List.copyOf(threads).forEach(Threads::join);
        attendants.values().forEach(Attendant::stop);
        cluster.lock().run(files::releaseAll);
        reactor.close();
    }
}
