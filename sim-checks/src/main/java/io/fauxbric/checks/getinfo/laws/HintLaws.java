package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.checks.getinfo.info.Address;
import io.fauxbric.checks.getinfo.info.Caps;
import io.fauxbric.checks.getinfo.info.Fi;
import io.fauxbric.checks.getinfo.info.Field;
import io.fauxbric.checks.getinfo.info.Symbols;
import java.util.List;

/** What each hint that is not zero binds a result to. */
final class HintLaws {
    private HintLaws() {}

    static void judge(Result result, Field field) {
        long asked = result.asked(field);
        long given = result.given(field);
        switch (field) {
            case CAPS -> caps(result, asked, given);
            case TX_CAPS, RX_CAPS -> {
                // A context shows only the capabilities of its own direction, and 0 stands for the endpoint's.
                long shown = given == 0 ? result.given(Field.CAPS) : given;
                result.expect(Law.SOUNDNESS, field, (asked & ~withImplied(shown)) == 0);
            }
            case TX_OP_FLAGS, RX_OP_FLAGS, DOMAIN_CAPS -> result.expect(Law.SOUNDNESS, field, (asked & ~given) == 0);
            case TX_TCLASS, DOMAIN_TCLASS -> result.expect(Law.SOUNDNESS, field, given == asked);
            case TX_MSG_ORDER, RX_MSG_ORDER, TX_COMP_ORDER, RX_COMP_ORDER ->
                result.expect(Law.ORDERING, field, (asked & ~withImpliedOrders(given)) == 0);
            case THREADING ->
                result.expect(Law.THREADING, field, field.symbols().isAtLeast(given, asked));
            case CONTROL_PROGRESS, DATA_PROGRESS ->
                result.expect(Law.PROGRESS, field, field.symbols().isAtLeast(given, asked));
            case RESOURCE_MGMT ->
                result.expect(Law.SOUNDNESS, field, field.symbols().isAtLeast(given, asked));
            case MR_MODE -> mrMode(result, asked, given);
            case EP_TYPE, PROTOCOL, AV_TYPE, FABRIC_NAME, DOMAIN_NAME ->
                result.expect(
                        Law.EXACT_FIELDS,
                        field,
                        result.entry().agreesWith(result.query().asked(), field));
            case ADDR_FORMAT -> result.expect(Law.EXACT_FIELDS, field, Address.formatMeets(given, asked));
            case PROV_NAME ->
                result.expect(
                        Law.EXACT_FIELDS,
                        field,
                        Identity.layers(result.entry())
                                .containsAll(Identity.layers(result.query().asked())));
            case MEM_TAG_FORMAT -> {
                if ((result.given(Field.CAPS) & Fi.TAGGED) != 0) {
                    result.expect(Law.TAG_FORMAT, field, TagFormat.meets(given, asked));
                }
            }
            default -> {
                if (field.symbols() == Symbols.CONTEXTS && (asked == Fi.SHARED_CONTEXT || given == Fi.SHARED_CONTEXT)) {
                    result.expect(Law.CONTEXTS, field, given == asked);
                } else if (field.kind() == Field.Kind.SIZE) {
                    result.expect(Law.SIZES, field, Long.compareUnsigned(given, asked) >= 0);
                }
            }
        }
    }

    private static void caps(Result result, long asked, long given) {
        long missing = asked & ~withImplied(given);
        result.expect(Law.CAPS_MET, Field.CAPS, (missing & ~Caps.SECONDARY) == 0);
        if ((asked & Caps.SECONDARY) != 0) {
            result.expect(Law.SECONDARY_CAPS, Field.CAPS, (missing & Caps.SECONDARY) == 0);
        }
        long primary = Caps.primary(result.query().version());
        // libfabric reads hints with no primary capability as asking for all. That must not hide the general case.
        String label = (asked & primary) == 0 ? "caps/secondary-only" : "caps";
        result.expectNone(Law.PRIMARY_CAPS, Field.CAPS, label, given & primary & ~asked, "which was not asked for");
        for (long group : List.of(Caps.MESSAGE_MODIFIERS, Caps.MEMORY_MODIFIERS)) {
            if ((asked & group) != 0) {
                result.expectNone(
                        Law.MODIFIERS,
                        Field.CAPS,
                        "caps",
                        withImplied(given) & group & ~asked,
                        "which the hints' modifiers leave out");
            }
        }
    }

    /** A primary capability with none of its modifiers has them all. */
    private static long withImplied(long caps) {
        boolean messages = (caps & (Fi.MSG | Fi.TAGGED)) != 0 && (caps & Caps.MESSAGE_MODIFIERS) == 0;
        boolean memory = (caps & (Fi.RMA | Fi.ATOMIC)) != 0 && (caps & Caps.MEMORY_MODIFIERS) == 0;
        return caps | (messages ? Caps.MESSAGE_MODIFIERS : 0) | (memory ? Caps.MEMORY_MODIFIERS : 0);
    }

    /** An order of reads and writes covers both RMA and atomic ones. */
    private static long withImpliedOrders(long order) {
        return order
                | ((order & Fi.ORDER_RAR) == 0 ? 0 : Fi.ORDER_RMA_RAR | Fi.ORDER_ATOMIC_RAR)
                | ((order & Fi.ORDER_RAW) == 0 ? 0 : Fi.ORDER_RMA_RAW | Fi.ORDER_ATOMIC_RAW)
                | ((order & Fi.ORDER_WAR) == 0 ? 0 : Fi.ORDER_RMA_WAR | Fi.ORDER_ATOMIC_WAR)
                | ((order & Fi.ORDER_WAW) == 0 ? 0 : Fi.ORDER_RMA_WAW | Fi.ORDER_ATOMIC_WAW);
    }

    /** A hint of 0 is not judged: fi_mr(3) reads it as no bits, and fi_domain(3) as any. */
    private static void mrMode(Result result, long asked, long given) {
        boolean exact = asked == Fi.MR_BASIC || !Fi.hasMrModeBits(result.query().version());
        result.expect(Law.MR_MODE, Field.MR_MODE, exact ? given == asked : (given & ~asked) == 0);
    }
}
