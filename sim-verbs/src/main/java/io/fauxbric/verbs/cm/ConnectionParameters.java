package io.fauxbric.verbs.cm;

/**
 * {@code struct rdma_conn_param}, with the enhanced connection establishment options that travel beside it.
 *
 * @param responderResources the RDMA reads and atomics that this side takes at once
 * @param initiatorDepth those that it issues at once
 */
public record ConnectionParameters(
        int qpNumber,
        int qkey,
        PrivateData privateData,
        int responderResources,
        int initiatorDepth,
        int retryCount,
        int rnrRetryCount,
        boolean flowControl,
        boolean sharedReceiveQueue,
        VendorOptions vendorOptions) {
    public static final ConnectionParameters NONE = datagram(0, 0, PrivateData.NONE);

    /** The counts are fields of three bits. */
    private static final int MOST_RETRIES = 7;

    /** {@code struct rdma_ucm_ece}. */
    public record VendorOptions(int vendorId, int options) {
        public static final VendorOptions NONE = new VendorOptions(0, 0);
    }

    static ConnectionParameters datagram(int qpNumber, int qkey, PrivateData data) {
        return new ConnectionParameters(qpNumber, qkey, data, 0, 0, 0, 0, false, false, VendorOptions.NONE);
    }

    static ConnectionParameters of(PrivateData data) {
        return datagram(0, 0, data);
    }

    static ConnectionParameters depths(int taken, int issued, PrivateData data) {
        return new ConnectionParameters(0, 0, data, taken, issued, 0, 0, false, false, VendorOptions.NONE);
    }

    ConnectionParameters withDepths(int taken, int issued) {
        return new ConnectionParameters(
                qpNumber,
                qkey,
                privateData,
                taken,
                issued,
                retryCount,
                rnrRetryCount,
                flowControl,
                sharedReceiveQueue,
                vendorOptions);
    }

    /** As the peer's event shows a REQ or REP: what one side issues, the other takes. A REP has no retry count. */
    ConnectionParameters asReceived(int privateRoom, boolean request) {
        return new ConnectionParameters(
                qpNumber,
                0,
                privateData.fill(privateRoom),
                /* responderResources= */ initiatorDepth,
                /* initiatorDepth= */ responderResources,
                request ? Math.min(retryCount, MOST_RETRIES) : 0,
                Math.min(rnrRetryCount, MOST_RETRIES),
                flowControl,
                sharedReceiveQueue,
                vendorOptions);
    }
}
