package io.fauxbric.checks.getinfo.info;

import java.net.InetAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** An implementation of {@code fi_getinfo}: a real library or a model. */
public interface GetInfo {
    Answer call(Query query);

    /** The newest API version that it has, as {@code fi_version} gives it. */
    int version();

    /** What it is, for the report. */
    String description();

    /** The one provider that it was limited to. */
    Optional<String> provider();

    /** The addresses that may be given as the node. With none, no node or service is given. */
    List<InetAddress> nodes();

    /** The answers in order, up to and including the first call that dies. */
    default List<Answer> callAll(List<Query> queries) {
        List<Answer> answers = new ArrayList<>(queries.size());
        for (Query query : queries) {
            answers.add(call(query));
            if (answers.getLast() instanceof Answer.Died) {
                break;
            }
        }
        return answers;
    }

    /** The answers to one query that several threads make at once, each several times. */
    List<Answer> callAtOnce(Query query, int threads, int rounds);

    /** Forgets whatever earlier calls have left behind. */
    default void restart() {}
}
