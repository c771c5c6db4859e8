package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.checks.getinfo.hints.Legal;
import io.fauxbric.checks.getinfo.info.Caps;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Query;
import java.util.List;

/** What holds of every result, whatever was asked. */
final class ResultLaws {
    private static final List<Field> CONTEXT_CAPS = List.of(Field.TX_CAPS, Field.RX_CAPS);
    private static final List<Field> MODES = List.of(Field.MODE, Field.TX_MODE, Field.RX_MODE, Field.DOMAIN_MODE);
    private static final long OUTBOUND = Fi.SEND | Fi.READ | Fi.WRITE;
    private static final long INBOUND = Fi.RECV | Fi.REMOTE_READ | Fi.REMOTE_WRITE;

    private ResultLaws() {}

    static void judge(Result result, int libraryVersion) {
        Query query = result.query();
        long caps = result.given(Field.CAPS);
        if (result.asked(Field.CAPS) == 0) {
            result.expectThat(
                    Law.CAPS_MET,
                    Field.CAPS,
                    caps != 0,
                    "though hints without any should get all that the provider has");
        }
        if (Legal.contextsAgree(query.asked())) {
            for (Field field : CONTEXT_CAPS) {
                long beyond = result.given(field) & ~caps & ~((caps & Caps.MODIFIERS) == 0 ? Caps.MODIFIERS : 0);
                result.expectNone(Law.CONTEXT_CAPS, field, field.toString(), beyond, "which caps lacks");
            }
        }
        if (query.hints() != null) {
            for (Field field : MODES) {
                long offered = result.asked(field) | result.asked(Field.MODE);
                result.expectNone(
                        Law.MODE, field, field.toString(), result.given(field) & ~offered, "which was not offered");
            }
        }
        contexts(result, Field.EP_TX_CTX_CNT, OUTBOUND);
        contexts(result, Field.EP_RX_CTX_CNT, INBOUND);
        if (!Fi.hasMrModeBits(query.version())) {
            long model = result.given(Field.MR_MODE);
            result.expectThat(
                    Law.MR_MODE_NAMED,
                    Field.MR_MODE,
                    model == Fi.MR_BASIC || model == Fi.MR_SCALABLE,
                    "which is neither model");
        }
        if (Field.API_VERSION.isIn(Math.min(libraryVersion, query.version()))) {
            result.expectThat(
                    Law.VERSION,
                    Field.API_VERSION,
                    result.given(Field.API_VERSION) == query.version(),
                    "not the version asked for");
        }
    }

    /** Null hints show what a provider can do, so they may get more than one. */
    private static void contexts(Result result, Field count, long direction) {
        if (result.query().hints() != null && result.asked(count) == 0) {
            long given = result.given(count);
            boolean needed = (result.given(Field.CAPS) & direction) != 0;
            result.expectThat(Law.CONTEXTS, count, given == 1 || (given == 0 && !needed), "though a hint of 0 means 1");
        }
    }
}
