package io.fauxbric.checks.getinfo.models;

import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.net.InetAddress;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * A provider written in Java, behind what libfabric's core does for every provider: it refuses a newer version,
 * answers {@code FI_PROV_ATTR_ONLY}, matches {@code prov_name} and fills in the provider's name and versions.
 */
public final class Model implements GetInfo {
    private static final int PROVIDER_VERSION = Fi.version(1, 0);

    private final String name;
    private final String description;
    private final int version;
    private final List<InetAddress> nodes;
    private final Function<Query, Answer> provider;

    Model(String name, String description, int version, List<InetAddress> nodes, Function<Query, Answer> provider) {
        this.name = name;
        this.description = description;
        this.version = version;
        this.nodes = List.copyOf(nodes);
        this.provider = provider;
    }

    /** A function from hints to results. Null hints reach it as empty ones, and an empty list is no match. */
    public static Model ofHints(String name, int version, Function<Info, List<Info>> function) {
        return of(name, version, List.of(), query -> Answer.of(function.apply(query.asked())));
    }

    /** A function that sees all the arguments. It is given only these addresses as its node. */
    public static Model of(String name, int version, List<InetAddress> nodes, Function<Query, Answer> function) {
        if (!name.matches("[\\w;.-]+")) {
            throw new IllegalArgumentException("a provider's name is one word, and '" + name + "' is not");
        }
        return new Model(name, "a Java model of " + name, version, nodes, function);
    }

    @Override
    public Answer call(Query query) {
        if (query.version() > version) {
            return Answer.failure(Fi.ENOSYS);
        }
        if (query.flags() == Fi.PROV_ATTR_ONLY) {
            return Answer.of(List.of(signed(Info.EMPTY, 0)));
        }
        String wanted = query.asked().text(Field.PROV_NAME);
        if (wanted != null && !wanted.equals(name)) {
            return Answer.NO_DATA;
        }
        try {
            Answer answer = provider.apply(query);
            if (!(answer instanceof Answer.Returned given) || given.entries().isEmpty()) {
                return answer;
            }
            List<Info> entries = given.entries().stream()
                    .map(entry -> signed(entry, query.version()))
                    .toList();
            return new Answer.Returned(given.status(), entries, given.strayList(), given.changed(), given.shared());
        } catch (RuntimeException | AssertionError | StackOverflowError thrown) {
            return new Answer.Died(false, "threw " + thrown);
        }
    }

    @Override
    public List<Answer> callAtOnce(Query query, int threads, int rounds) {
        try (ExecutorService pool = Executors.newFixedThreadPool(threads)) {
            List<CompletableFuture<Answer>> calls = IntStream.range(0, threads * rounds)
                    .mapToObj(_ -> CompletableFuture.supplyAsync(() -> call(query), pool))
                    .toList();
            return calls.stream().map(CompletableFuture::join).toList();
        }
    }

    @Override
    public int version() {
        return version;
    }

    @Override
    public String description() {
        return description;
    }

    @Override
    public Optional<String> provider() {
        return Optional.of(name);
    }

    @Override
    public List<InetAddress> nodes() {
        return nodes;
    }

    private Info signed(Info entry, int asked) {
        return entry.toBuilder()
                .set(Field.PROV_NAME, name)
                .set(Field.PROV_VERSION, PROVIDER_VERSION)
                .set(Field.API_VERSION, Field.API_VERSION.isIn(version) ? asked : 0)
                .build();
    }
}
