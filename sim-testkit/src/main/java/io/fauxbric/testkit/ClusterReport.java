package io.fauxbric.testkit;

/** Carries a cluster's report as a suppressed exception, which every runner prints beside the failure without changing it. */
final class ClusterReport extends RuntimeException {
    private static final long serialVersionUID = 1;

    ClusterReport(String report) {
        super(report, null, false, false);
    }
}
