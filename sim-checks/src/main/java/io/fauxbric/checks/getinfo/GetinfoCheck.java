package io.fauxbric.checks.getinfo;

import io.fauxbric.checks.getinfo.hints.Generator;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.core.base.InputException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.Stream;

/**
 * Checks hint matching: {@code GetinfoCheck.of(subject).run().assertPassed()}. The subject is a real library from
 * {@link io.fauxbric.checks.getinfo.driver.Libfabric#loader}, or a {@link io.fauxbric.checks.getinfo.models.Model}.
 */
public final class GetinfoCheck {
    public static final int DEFAULT_TRIES = 5000;

    private final GetInfo subject;
    private int tries = DEFAULT_TRIES;
    private long seed;
    private int shard = 1;
    private int shards = 1;
    private KnownViolations known = KnownViolations.NONE;
    private IntConsumer progress = _ -> {};

    private GetinfoCheck(GetInfo subject) {
        this.subject = subject;
    }

    public static GetinfoCheck of(GetInfo subject) {
        return new GetinfoCheck(subject);
    }

    /** How many hint sets to try, over all shards. */
    public GetinfoCheck tries(int count) {
        if (count < 1) {
            throw new InputException("the number of tries must be at least 1, not " + count);
        }
        tries = count;
        return this;
    }

    public GetinfoCheck seed(long value) {
        seed = value;
        return this;
    }

    /** Makes only every {@code count}th try, from the {@code index}th. The first shard is 1. */
    public GetinfoCheck shard(int index, int count) {
        if (index < 1 || index > count) {
            throw new InputException("there is no shard " + index + "/" + count + ": they run from 1/N to N/N");
        }
        shard = index;
        shards = count;
        return this;
    }

    /** These are still reported, but do not fail the check. */
    public GetinfoCheck known(KnownViolations violations) {
        known = violations;
        return this;
    }

    /** Is told, now and then, how many of the tries are behind. */
    public GetinfoCheck onProgress(IntConsumer listener) {
        progress = listener;
        return this;
    }

    public Report run() {
        Session session = new Session(subject);
        List<Info> seen = session.survey();
        if (!seen.isEmpty()) {
            Generator generator = new Generator(subject, seen, seed);
            List<Integer> batch = new ArrayList<>();
            for (long number = shard - 1L; number < tries && session.canGoOn(); number += shards) {
                batch.add((int) number);
                if (batch.size() == Session.BATCH || number + shards >= tries) {
                    session.tryAll(batch.stream().map(generator::query).toList(), batch.getFirst());
                    progress.accept((int) number + 1);
                    batch.clear();
                }
            }
            session.tryThreads();
        }
        List<String> providers = seen.stream()
                .flatMap(entry -> Stream.ofNullable(entry.text(Field.PROV_NAME)))
                .distinct()
                .toList();
        List<Finding> findings = session.confirmedFindings();
        Report.Run run = new Report.Run(subject.description(), subject.provider(), providers, seed, shard, shards);
        return new Report(run, session.coverage(), findings, known);
    }
}
