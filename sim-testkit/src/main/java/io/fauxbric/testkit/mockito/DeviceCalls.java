package io.fauxbric.testkit.mockito;

import io.fauxbric.core.base.Gid;
import io.fauxbric.verbs.Access;
import io.fauxbric.verbs.Address;
import io.fauxbric.verbs.MemoryWindow;
import io.fauxbric.verbs.QpAttributes;
import io.fauxbric.verbs.QpConfig;
import io.fauxbric.verbs.ReceiveRequest;
import io.fauxbric.verbs.SendRequest;
import java.util.Set;

/**
 * The calls on an adapter, named as in libibverbs. A {@code qp} is a queue pair's number. Each is made before the device
 * acts, so a stub that throws an {@code ErrnoException} fails the program's call with that errno.
 */
public interface DeviceCalls {
    void openDevice();

    /** It cannot be failed. */
    void closeDevice();

    void queryDevice();

    void queryPort(int port);

    void queryGid(int port, int index);

    void queryPkey(int port, int index);

    void allocPd();

    void deallocPd();

    void regMr(long bytes, Set<Access> access);

    void deregMr();

    void allocMw(MemoryWindow.Type type);

    void deallocMw();

    void createCq(int entries);

    void resizeCq(int entries);

    void destroyCq();

    void reqNotifyCq(boolean solicitedOnly);

    /** Only a poll that has a completion to find. */
    void pollCq();

    void createQp(QpConfig config);

    void modifyQp(int qp, QpAttributes attributes);

    void queryQp(int qp);

    void destroyQp(int qp);

    /** One for each request of a list. */
    void postSend(int qp, SendRequest request);

    void postRecv(int qp, ReceiveRequest request);

    void createSrq(int maxRequests);

    void modifySrq(int limit);

    void querySrq();

    void destroySrq();

    void postSrqRecv(ReceiveRequest request);

    void createAh(Address address);

    void destroyAh();

    void attachMcast(int qp, Gid group);

    void detachMcast(int qp, Gid group);
}
