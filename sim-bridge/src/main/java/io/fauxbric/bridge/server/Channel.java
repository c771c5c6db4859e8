package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.core.ClusterLock;

/** One mailbox of one process, and the thread that answers it on the CPU that it is for. */
final class Channel {
    private static final int OP_FLUSH = 8;
    private static final int OP_ATTEND = 9;
    private static final int OP_FINISH = 10;

    final Mailbox mailbox;

    private final Server server;
    private final ClusterLock lock;
    private final ClientProcess process;
    private final int cpu;
    private final Call call;
    private int lastOp;
    private boolean handedOver;
    private volatile boolean ended;

    /** Needs the cluster's lock. */
    Channel(Server server, ClientProcess process, int cpu, Mailbox mailbox) {
        this.server = server;
        this.lock = server.cluster().lock();
        this.process = process;
        this.cpu = cpu;
        this.mailbox = mailbox;
        this.call = new Call(server, process, mailbox);
        process.add(this);
    }

    /** Answers calls until the channel is closed. */
    void serve() {
        try {
            Linux.pinTo(cpu);
            while (mailbox.await(handedOver)) {
                call.begin();
                call.finish(answer(mailbox.op()));
            }
        } finally {
            close();
            lock.run(() -> {
                takePosts();
                ended = true;
                process.remove(this);
            });
            mailbox.release();
        }
    }

    private long answer(int op) {
        lock.lock();
        try {
            process.takePosts();
            // A program that makes other calls between its posts is better served by this thread alone.
            handedOver = op == OP_ATTEND && lastOp == OP_ATTEND;
            lastOp = op;
            if (handedOver) {
                server.attendant(cpu).attend(this);
            }
            if (op == OP_FINISH) {
                lock.awaitCopies();
            }
            return op >= OP_FLUSH && op <= OP_FINISH ? 0 : server.handlers().answer(op, call);
        } finally {
            lock.unlock();
        }
    }

    /** Needs the cluster's lock. It stops after one mailbox full, so a client that keeps posting cannot keep the lock. */
    void takePosts() {
        for (int left = Posts.SLOTS; left > 0 && !ended && !mailbox.posts.isEmpty(); left--) {
            mailbox.posts.takeOne(server.handlers());
            // The channel may have ended, and its memory gone, while the handler let go of the lock.
            if (!ended) {
                mailbox.posts.reportTaken();
            }
        }
    }

    boolean hasEnded() {
        return ended;
    }

    void close() {
        mailbox.close();
    }
}
