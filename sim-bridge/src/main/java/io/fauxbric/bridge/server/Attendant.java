package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.core.ClusterLock;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import io.fauxbric.bridge.os.Threads;
/**
 * Takes the posts of every busy channel on one CPU. With many ranks on a core, one such thread takes a turn among them
 * where each channel's own would double the task switches.
 */
final class Attendant {
    /** A channel that has posted nothing for this many turns on the CPU is let go. */
    private static final int IDLE_TURNS = 64;

    private static final class Member {
        final Channel channel;
        int idleTurns;

        Member(Channel channel) {
            this.channel = channel;
        }
    }

    private final ClusterLock lock;
    private final Thread thread;
    /** Changed under the cluster's lock, and read without it. */
    private volatile List<Member> members = List.of();

    private volatile boolean stopped;

    Attendant(ClusterLock lock, int cpu) {
        this.lock = lock;
        this.thread = Thread.ofPlatform().daemon().name("fauxbric-posts-cpu" + cpu).unstarted(() -> run(cpu));
        thread.start();
    }

    /** Needs the cluster's lock. */
    void attend(Channel channel) {
        if (members.stream().noneMatch(member -> member.channel == channel)) {
            channel.mailbox.retain();
            members = Stream.concat(members.stream(), Stream.of(new Member(channel))).toList();
            channel.mailbox.posts.setAttended(true);
            LockSupport.unpark(thread);
        }
    }

    private void run(int cpu) {
        Linux.pinTo(cpu);
        while (!stopped || !members.isEmpty()) {
            List<Member> now = members;
            for (int i = 0; i < now.size(); i++) {
                visit(now.get(i));
            }
            if (!members.isEmpty()) {
                Threads.yieldCpu();
            } else if (!stopped) {
                LockSupport.park();
            }
        }
    }

    private void visit(Member member) {
        Channel channel = member.channel;
        if (!channel.hasEnded() && !channel.mailbox.posts.isEmpty()) {
            member.idleTurns = 0;
            lock.lock();
            try {
                channel.takePosts();
            } finally {
                lock.unlock();
            }
        } else if (++member.idleTurns > IDLE_TURNS) {
            lock.run(() -> {
                members = members.stream().filter(each -> each != member).toList();
                channel.mailbox.posts.setAttended(false);
                channel.takePosts();
            });
            channel.mailbox.release();
        }
    }

    /** After every channel has ended. */
    void stop() {
        stopped = true;
        LockSupport.unpark(thread);
        Threads.join(thread);
    }
}
