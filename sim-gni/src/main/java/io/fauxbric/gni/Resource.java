package io.fauxbric.gni;

/** {@code gni_job_res_t}: what a job has a limited share of on each node. */
public enum Resource {
    NONE,
    MDD,
    MRT,
    IOMMU,
    GART,
    CQ,
    FMA,
    RDMA,
    CE,
    DLA,
    SFMA;

    public record Usage(long used, long limit) {}
}
