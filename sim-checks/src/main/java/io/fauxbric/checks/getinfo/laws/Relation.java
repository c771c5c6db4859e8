package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.GetInfo;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A law about two calls: a first, and a second that is made from it. */
public sealed interface Relation permits Relaxation, Feedback, IgnoredAddress, NullHints {
    /** A call and what came of it. */
    record Call(Query query, Answer answer) {}

    /** The relations worth testing after this call. {@code turn} chooses among entries. */
    static List<Relation> after(Call first, int turn) {
        List<Relation> relations = new ArrayList<>();
        List<Info> entries = first.answer.entries();
        first.query.namedAddress().ifPresent(_ -> relations.add(new IgnoredAddress()));
        if (!entries.isEmpty() || first.query.hasFlag(Fi.PROV_ATTR_ONLY)) {
            relations.add(new NullHints());
        }
        if (!entries.isEmpty() && !first.query.hasFlag(Fi.PROV_ATTR_ONLY)) {
            relations.add(new Feedback(entries.get(turn % entries.size())));
            first.query.asked().fields().forEach(field -> Relaxation.addAll(field, turn, relations));
        }
        return relations;
    }

    /** The second call, if the relation applies to this first one. */
    Optional<Query> next(Call first);

    /** The subject takes any further calls that are needed to name the field at fault. */
    void judge(Call first, Call second, GetInfo subject, Verdict verdict);
}
