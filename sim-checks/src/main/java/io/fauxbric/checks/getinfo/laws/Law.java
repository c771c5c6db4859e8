package io.fauxbric.checks.getinfo.laws;

import io.fauxbric.core.base.Names;

/** The laws. A derived one follows from the manual, but is not promised by it. */
public enum Law {
    OUTCOME("fi_getinfo(3), RETURN VALUE", "a call returns 0 and a list, or a documented error and none"),
    SOUNDNESS("fi_getinfo(3), DESCRIPTION", "a result meets every hint that is not zero"),
    WILDCARDS("fi_getinfo(3), DESCRIPTION", "clearing a hint loses no result"),
    SIZES("fi_getinfo(3), FI_INFO", "each size and count is at least what was asked"),
    HONEST_SIZES("fi_getinfo(3), FI_INFO", "an absurd size is refused, not repeated back", true),
    MONOTONICITY("fi_getinfo(3), DESCRIPTION", "asking less or offering more modes loses no result"),
    FEEDBACK("fi_getinfo(3), DESCRIPTION", "a result, given as hints, finds itself", true),
    CAPS_MET("fi_getinfo(3), CAPABILITIES", "a result has the capabilities asked for, and never none"),
    PRIMARY_CAPS("fi_getinfo(3), CAPABILITIES", "no primary capability is enabled unasked"),
    MODIFIERS("fi_getinfo(3), CAPABILITIES", "a modifier narrows its primary capability"),
    SECONDARY_CAPS("fi_getinfo(3), CAPABILITIES", "a secondary capability that is asked for is binding"),
    CONTEXT_CAPS("fi_endpoint(3), caps", "a context's capabilities are among its endpoint's"),
    MODE("fi_getinfo(3), MODE", "a result demands only modes that were offered and that it has a use for"),
    ORDERING("fi_endpoint(3), msg_order and comp_order", "a result is at least as ordered as was asked"),
    THREADING("fi_domain(3), Multi-threading Support", "a result is at least as thread safe as was asked"),
    PROGRESS("fi_domain(3), Progress Models", "progress is at least as automatic as was asked"),
    MR_MODE("fi_mr(3), Memory Registration Modes", "a result's mr_mode is within what was offered"),
    MR_MODE_NAMED(
            "fi_mr(3), Memory Registration Modes", "before API 1.5 a result is FI_MR_BASIC or FI_MR_SCALABLE", true),
    EXACT_FIELDS("fi_getinfo(3), fi_domain(3), fi_fabric(3)", "types, formats and names are as asked"),
    CONTEXTS("fi_endpoint(3), tx_ctx_cnt", "a count of 0 gives one context, and a shared one is shared"),
    TAG_FORMAT("fi_endpoint(3), mem_tag_format", "a tag has the fields asked for, each at least as wide"),
    ADDRESSES("fi_getinfo(3), src_addr and dest_addr", "addresses follow the node, the service and the hints"),
    VERSION("fi_getinfo(3), ERRORS; fi_fabric(3)", "a newer version is refused, and a result names the one asked for"),
    PROVIDER_QUERY("fi_getinfo(3), FLAGS", "FI_PROV_ATTR_ONLY gives one entry for each provider"),
    SAFETY("fi_getinfo(3), NOTES", "null hints, and calls from many threads, are safe"),
    HYGIENE("fi_getinfo(3), FI_INFO", "hints stay unchanged and unshared, and may have null attributes", true);

    private final String page;
    private final String statement;
    private final boolean derived;

    Law(String page, String statement) {
        this(page, statement, false);
    }

    Law(String page, String statement, boolean derived) {
        this.page = page;
        this.statement = statement;
        this.derived = derived;
    }

    public String page() {
        return page;
    }

    public String statement() {
        return statement;
    }

    public boolean isDerived() {
        return derived;
    }

    @Override
    public String toString() {
        return Names.of(this);
    }
}
