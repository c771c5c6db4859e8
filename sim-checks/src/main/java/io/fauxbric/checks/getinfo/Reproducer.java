package io.fauxbric.checks.getinfo;

import io.fauxbric.checks.getinfo.info.CCall;
import io.fauxbric.checks.getinfo.info.CText;
import io.fauxbric.checks.getinfo.laws.Law;
import io.fauxbric.checks.getinfo.laws.Sighting;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;

/** Writes a finding as a C program that needs only libfabric. */
@SuppressWarnings("InlineFormatString") // The templates read best whole.
final class Reproducer {

    private static final String PROGRAM = """
            /*
             * %s
             *
             * %s
             * Law: %s; %s.
             *
             * cc THIS.c -lfabric -pthread && ./a.out
             * It ends with status 1, or dies, while the violation is there, and with 0 once it is gone.
             */
            #include <pthread.h>
            #include <rdma/fabric.h>
            #include <stdio.h>
            #include <stdlib.h>
            #include <string.h>
            #include <unistd.h>
            %s
            int main(void) {
            %s    int reproduced = %s;
                puts(reproduced ? "reproduced" : "not reproduced");
                return reproduced;
            }
            """;

    private static final String ENTRIES = """
                struct fi_info *info = NULL;
                int seen = 0, ret = %s;
                printf("fi_getinfo returned %%d\\n", ret);
                for (struct fi_info *r = ret ? NULL : info; r; r = r->next)
                    if (%s)
                        return %d;
                (void)seen;
                return %d;
            """;

    private static final String CALL = """
                struct fi_info *before = fi_dupinfo(hints), *unset = fi_allocinfo(), *info = unset;
                int ret = %s;
                printf("fi_getinfo returned %%d\\n", ret);
                (void)before;
                return %s;
            """;

    private static final String DEATH = """
                alarm(60); /* for a hang */
                for (int i = 0; i < 100; i++) { /* a damaged heap may take a few calls to fail */
                    struct fi_info *info = NULL;
                    if (%s == 0)
                        fi_freeinfo(info);
                }
                return 0;
            """;

    private static final String COUNT = """
                struct fi_info *info = NULL;
                int count = 0;
                if (%s == 0) {
                    for (struct fi_info *r = info; r; r = r->next)
                        count++;
                    fi_freeinfo(info);
                }
                return count;
            """;

    private static final String RACE = """

            static void *differs(void *alone) {
                for (int i = 0; i < 100; i++)
                    if (call1() != *(int *)alone)
                        return alone;
                return NULL;
            }

            static int race(void) {
                int alone = call1(), differed = 0;
                pthread_t threads[8];
                for (int i = 0; i < 8; i++)
                    pthread_create(&threads[i], NULL, differs, &alone);
                for (int i = 0; i < 8; i++) {
                    void *result;
                    pthread_join(threads[i], &result);
                    differed |= result != NULL;
                }
                return differed;
            }
            """;

    private Reproducer() {}

    static String of(Finding finding, Optional<String> provider) {
        StringBuilder functions = new StringBuilder();
        StringJoiner test = new StringJoiner(" && ");
        List<Sighting> sightings = finding.evidence().sightings();
        for (int i = 0; i < sightings.size(); i++) {
            Sighting sighting = sightings.get(i);
            String call = CCall.of(sighting.query());
            String body = switch (sighting.kind()) {
                case SOME_ENTRY -> ENTRIES.formatted(call, sighting.condition(), 1, 0);
                case NO_ENTRY -> ENTRIES.formatted(call, sighting.condition(), 0, 1);
                case CALL -> CALL.formatted(call, sighting.condition());
                case DEATH -> DEATH.formatted(call);
                case RACE -> COUNT.formatted(call);
            };
            boolean race = sighting.kind() == Sighting.Kind.RACE;
            functions.append("\nstatic int call%d(void) {\n%s%s}\n%s"
                    .formatted(i + 1, CCall.hints(sighting.query().hints()), body, race ? RACE : ""));
            test.add(race ? "race()" : "call" + (i + 1) + "()");
        }
        Law law = finding.key().law();
        String limit = provider.map(name -> "    setenv(\"FI_PROVIDER\", " + CText.string(name) + ", 1);\n")
                .orElse("");
        return PROGRAM.formatted(
                comment(finding.key()),
                comment(finding.evidence().detail()),
                law.statement(),
                law.page(),
                functions,
                limit,
                test);
    }

    private static String comment(Object text) {
        return text.toString().replace("*/", "* /").replace("/*", "/ *").replaceAll("\\p{Cntrl}", " ");
    }
}
