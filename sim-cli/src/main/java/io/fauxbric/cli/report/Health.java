package io.fauxbric.cli.report;

/** How a link is doing, from best to worst. */
enum Health {
    UP("up"),
    ERRORS("with errors"),
    SLOW("slow"),
    INACTIVE("not active"),
    DOWN("down");

    final String label;

    Health(String label) {
        this.label = label;
    }
}
