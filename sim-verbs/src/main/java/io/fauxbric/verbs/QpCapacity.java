package io.fauxbric.verbs;

/** The sizes of a queue pair: {@code struct ibv_qp_cap}. */
public record QpCapacity(int sendRequests, int receiveRequests, int sendSge, int receiveSge, int inlineBytes) {
    public static final QpCapacity DEFAULT = new QpCapacity(16, 16, 2, 2, 64);
}
