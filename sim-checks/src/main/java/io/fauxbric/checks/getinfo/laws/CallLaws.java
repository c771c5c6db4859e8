package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.checks.getinfo.info.Answer;
import io.fauxbric.checks.getinfo.info.CText;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Info;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;

/** The laws that one call can break. */
public final class CallLaws {
    private static final Set<Integer> DOCUMENTED_ERRORS = Set.of(-Fi.ENODATA, -Fi.EBADFLAGS, -Fi.ENOMEM);

    private CallLaws() {}

    public static void judge(Query query, Answer.Returned answer, int libraryVersion, Verdict verdict) {
        int status = answer.status();
        boolean tooNew = query.version() > libraryVersion;
        boolean documented = status == 0 ? !answer.entries().isEmpty() : DOCUMENTED_ERRORS.contains(status);
        if (tooNew ? verdict.breaks(Law.VERSION, status == -Fi.ENOSYS) : verdict.breaks(Law.OUTCOME, documented)) {
            boolean empty = status == 0 && !tooNew;
            verdict.blame(
                    tooNew ? Law.VERSION : Law.OUTCOME,
                    "status",
                    () -> new Evidence(
                            "returned " + status + (empty ? " and no list" : ""),
                            Sighting.call(query, "ret == " + status + (empty ? " && (!info || info == unset)" : ""))));
        }
        if (answer.strayList()) {
            verdict.blame(
                    Law.OUTCOME,
                    "info",
                    () -> new Evidence(
                            "returned " + status + " and a list that is not null",
                            Sighting.call(query, "ret && info")));
        }
        if (query.hints() == null) {
            verdict.breaks(Law.SAFETY, true);
        } else if (verdict.breaks(
                Law.HYGIENE, answer.changed().isEmpty() && answer.shared().isEmpty())) {
            new TreeSet<>(answer.changed())
                    .forEach(field -> verdict.blame(
                            Law.HYGIENE,
                            field + "/changed",
                            () -> new Evidence(
                                    "wrote to " + field + " in the caller's hints",
                                    Sighting.call(query, changed(field)))));
            new TreeSet<>(answer.shared())
                    .forEach(field -> verdict.blame(
                            Law.HYGIENE,
                            field + "/shared",
                            () -> new Evidence(
                                    "a result's " + field + " lies in the memory of the caller's hints",
                                    new Sighting(query, Sighting.Kind.SOME_ENTRY, shared(field)))));
        }
        if (!query.hasFlag(Fi.PROV_ATTR_ONLY) && !tooNew && !answer.entries().isEmpty()) {
            List<Field> asked = query.asked().fields();
            for (Info entry : answer.entries()) {
                Result result = new Result(query, entry, verdict);
                asked.forEach(field -> HintLaws.judge(result, field));
                ResultLaws.judge(result, libraryVersion);
                AddressLaws.judge(result);
            }
        }
    }

    /** Names a crash or a hang by what the smallest call that shows it still has. */
    public static void judgeDeath(Query smallest, Answer.Died death, Verdict verdict) {
        Info hints = smallest.asked();
        List<Field> demands = hints.fields().stream()
                .filter(field -> field.kind() != Field.Kind.OFFERS)
                .toList();
        StringJoiner culprits = new StringJoiner("+").setEmptyValue("hints");
        Optional.ofNullable(smallest.node()).ifPresent(_ -> culprits.add("node"));
        Optional.ofNullable(smallest.service()).ifPresent(_ -> culprits.add("service"));
        hints.nullParts().forEach(part -> culprits.add(part.toString()));
        // An address cannot be given without its format.
        boolean addressed = hints.isSet(Field.SRC_ADDR) || hints.isSet(Field.DEST_ADDR);
        (demands.isEmpty() && hints.nullParts().isEmpty() ? hints.fields() : demands)
                .stream()
                        .filter(field -> field != Field.ADDR_FORMAT || !addressed)
                        .forEach(field -> culprits.add(field.toString()));
        Law law = smallest.hints() == null ? Law.SAFETY : hints.nullParts().isEmpty() ? Law.OUTCOME : Law.HYGIENE;
        verdict.breaks(law, false);
        verdict.blame(
                law,
                culprits + (death.hung() ? "/hang" : "/crash"),
                () -> new Evidence("the call " + death.how(), new Sighting(smallest, Sighting.Kind.DEATH, "")));
    }

    /** A crash that no single call brings about again. */
    public static void judgeStrayDeath(Query last, Answer.Died death, Verdict verdict) {
        verdict.blame(
                Law.OUTCOME,
                "sequence/crash",
                () -> new Evidence(
                        "the call " + death.how() + ", but only after earlier calls",
                        new Sighting(last, Sighting.Kind.DEATH, "")));
    }

    public static void judgeThreads(Query query, Answer alone, List<Answer> together, Verdict verdict) {
        for (Answer answer : together) {
            int count = answer.entries().size();
            if (verdict.breaks(
                    Law.SAFETY,
                    answer instanceof Answer.Returned
                            && count == alone.entries().size())) {
                String what = answer instanceof Answer.Died death
                        ? death.how()
                        : "gave " + count + " results in place of "
                                + alone.entries().size();
                verdict.blame(
                        Law.SAFETY,
                        "threads",
                        () -> new Evidence(
                                "made from many threads at once, the call " + what,
                                new Sighting(query, Sighting.Kind.RACE, "")));
            }
        }
    }

    private static String changed(Field field) {
        String now = CText.member("hints", field);
        String old = CText.member("before", field);
        String onlyOneIsNull = "!" + now + " != !" + old;
        return switch (field.kind()) {
            case TEXT -> "%s || (%s && strcmp(%s, %s))".formatted(onlyOneIsNull, now, now, old);
            case ADDRESS ->
                "%s || %slen != %slen || (%s && memcmp(%s, %s, %slen))"
                        .formatted(onlyOneIsNull, now, old, now, now, old, now);
            default -> now + " != " + old;
        };
    }

    private static String shared(Field field) {
        String take = Field.POINTERS.contains(field) ? "" : "&";
        return take + CText.member("r", field) + " == " + take + CText.member("hints", field);
    }
}
