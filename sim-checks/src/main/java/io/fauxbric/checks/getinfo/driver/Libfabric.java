package io.fauxbric.checks.getinfo.driver;

import io.fauxbric.bridge.os.CleanUp;
import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Query;
import io.fauxbric.core.base.InputException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.jspecify.annotations.Nullable;

/** A real libfabric, 1.x or 2.x, on this machine or on a simulated node. For one thread at a time. */
public final class Libfabric implements GetInfo, AutoCloseable {
    private static final String DRIVER = "getinfo-driver";

    /** Providers open their devices in the first call. */
    private static final int FIRST_CALL_EXTRA_SECONDS = 60;

    private final Site site;
    private final Optional<String> provider;
    private final int seconds;
    private final Path folder;
    private final ProcessBuilder command;
    private final CleanUp cleanUp;
    private final int version;
    private final String path;
    private final Wire wire;
    private volatile @Nullable Child child;
    private volatile boolean closed;

    /** A call that is known to return. It bears the cost of starting, so that the next can be timed. */
    private @Nullable Query warmUp;

    Libfabric(Site site, String library, Optional<String> provider, int seconds) throws IOException {
        this.site = site;
        this.provider = provider;
        this.seconds = seconds;
        folder = Files.createTempDirectory("fauxbric.getinfo.");
        command = new ProcessBuilder(folder.resolve(DRIVER).toString(), library);
        command.environment().clear();
        command.environment().putAll(site.environment());
        provider.ifPresent(name -> command.environment().put("FI_PROVIDER", name));
        // The PSM libraries would catch a crash, and write a file about it in the working directory.
        command.environment().putAll(Map.of("IPATH_NO_BACKTRACE", "1", "HFI_NO_BACKTRACE", "1"));
        cleanUp = new CleanUp(this::release);
        try (InputStream driver = Objects.requireNonNull(Libfabric.class.getResourceAsStream(DRIVER), DRIVER)) {
            Files.copy(driver, folder.resolve(DRIVER));
            Files.setPosixFilePermissions(folder.resolve(DRIVER), PosixFilePermissions.fromString("r-x------"));
            ByteBuffer greeting = spawn();
            version = greeting.getInt();
            path = StandardCharsets.UTF_8.decode(greeting).toString();
            if (version < Fi.version(1, 0) || version >= Fi.version(3, 0)) {
                throw new InputException(
                        path + " is version " + Fi.versionText(version) + "; only 1.x and 2.x are known");
            }
        } catch (IOException | RuntimeException e) {
            close();
            throw e;
        }
        wire = new Wire(version);
        Objects.requireNonNull(child).send(Stream.of(wire.layout()));
    }

    public static Loader loader() {
        return new Loader();
    }

    @Override
    public Answer call(Query query) {
        return callAll(List.of(query)).getFirst();
    }

    @Override
    public List<Answer> callAll(List<Query> queries) {
        int limit = warmUp == null ? seconds + FIRST_CALL_EXTRA_SECONDS : seconds;
        List<Answer> answers = exchange(queries.stream().map(query -> wire.request(query, limit, 0, 0)), queries);
        if (warmUp == null && !answers.isEmpty() && answers.getFirst() instanceof Answer.Returned) {
            warmUp = queries.getFirst();
        }
        return answers;
    }

    @Override
    public List<Answer> callAtOnce(Query query, int threads, int rounds) {
        return exchange(
                Stream.of(wire.request(query, seconds * threads, threads, rounds)),
                Collections.nCopies(threads * rounds, query));
    }

    @Override
    public void restart() {
        Child old = child;
        child = null;
        if (old != null) {
            old.close();
        }
    }

    @Override
    public int version() {
        return version;
    }

    @Override
    public String description() {
        return path + " (API " + Fi.versionText(version) + ") on " + site.name();
    }

    @Override
    public Optional<String> provider() {
        return provider;
    }

    @Override
    public List<InetAddress> nodes() {
        return site.nodes();
    }

    @Override
    public void close() {
        cleanUp.close();
    }

    private List<Answer> exchange(Stream<byte[]> requests, List<Query> asked) {
        try {
            Child running = running();
            running.send(requests);
            List<Answer> answers = new ArrayList<>(asked.size());
            for (Query query : asked) {
                Optional<ByteBuffer> reply = running.receive();
                if (reply.isEmpty()) {
                    answers.add(running.death());
                    restart();
                    break;
                }
                answers.add(wire.answer(query, reply.get()));
            }
            return answers;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private Child running() throws IOException {
        Child running = child;
        if (running == null) {
            spawn();
            running = Objects.requireNonNull(child);
            running.send(Stream.of(wire.layout()));
            if (warmUp != null) {
                running.send(Stream.of(wire.request(warmUp, seconds + FIRST_CALL_EXTRA_SECONDS, 0, 0)));
                running.receive();
            }
        }
        return running;
    }

    /** Starts a child, and returns its greeting. */
    private ByteBuffer spawn() throws IOException {
        if (closed) {
            throw new InputException("libfabric was closed before the check had ended");
        }
        Child started = new Child(command, folder.resolve("log"));
        child = started;
        Optional<ByteBuffer> greeting = started.receive();
        if (greeting.isEmpty()) {
            String how = started.death().how();
            throw new InputException(
                    "cannot load libfabric: " + started.lastWords().orElse("it " + how));
        }
        return greeting.get();
    }

    private void release() {
        closed = true;
        restart();
        try (site) {
            PathUtils.deleteDirectory(folder);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
