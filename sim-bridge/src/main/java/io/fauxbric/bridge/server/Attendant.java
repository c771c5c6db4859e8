package io.fauxbric.bridge.server;

import io.fauxbric.bridge.os.Linux;
import io.fauxbric.bridge.os.Threads;
import io.fauxbric.core.ClusterLock;
import java.util.List;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * Takes the posts of every busy channel on one CPU. With many ranks on a core, one such thread takes a turn among them
 * where each channel's own would double the task switches.
 */
final class Attendant {
    /** It lets every channel go, and sleeps, after both this many turns on the CPU and this long with no post. */
    private static final int IDLE_TURNS = 64;

    private static final long IDLE_NANOS = 300_000;
    /** While others keep it awake, it lets go of a channel after this many turns. */
    private static final int MEMBER_IDLE_TURNS = 100_000;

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
        this.thread =
                Thread.ofPlatform().daemon().name("fauxbric-posts-cpu" + cpu).unstarted(() -> run(cpu));
        thread.start();
    }

    /** Needs the cluster's lock. */
    void attend(Channel channel) {
        if (members.stream().noneMatch(member -> member.channel == channel)) {
            channel.mailbox.retain();
            members = Stream.concat(members.stream(), Stream.of(new Member(channel)))
                    .toList();
            channel.mailbox.posts.setAttended(true);
            LockSupport.unpark(thread);
        }
    }

    private void run(int cpu) {
        Linux.pinTo(cpu);
        int idleTurns = 0;
        long idleSince = 0;
        while (!stopped || !members.isEmpty()) {
            idleTurns = takePosts(members) ? 0 : idleTurns + 1;
            if (idleTurns == IDLE_TURNS) {
                idleSince = System.nanoTime();
            } else if (idleTurns > IDLE_TURNS && System.nanoTime() - idleSince > IDLE_NANOS) {
                members.forEach(this::dismiss);
                idleTurns = 0;
            }
            if (!members.isEmpty()) {
                Threads.yieldCpu();
            } else if (!stopped) {
                LockSupport.park();
            }
        }
    }

    /** Returns whether there were any. */
    private boolean takePosts(List<Member> now) {
        boolean any = false;
        for (int i = 0; i < now.size(); i++) {
            Member member = now.get(i);
            if (!member.channel.hasEnded() && !member.channel.mailbox.posts.isEmpty()) {
                any = true;
                member.idleTurns = 0;
                lock.lock();
                try {
                    member.channel.takePosts();
                } finally {
                    lock.unlock();
                }
            } else if (++member.idleTurns > MEMBER_IDLE_TURNS || member.channel.hasEnded()) {
                dismiss(member);
            }
        }
        return any;
    }

    private void dismiss(Member member) {
        lock.run(() -> {
            members = members.stream().filter(each -> each != member).toList();
            member.channel.mailbox.posts.setAttended(false);
            member.channel.takePosts();
        });
        member.channel.mailbox.release();
    }

    /** After every channel has ended. */
    void stop() {
        stopped = true;
        LockSupport.unpark(thread);
        Threads.join(thread);
    }
}
