package io.fauxbric.bridge.os;

/** The host's system calls that the server makes, with their numbers on x86-64. */
public enum Syscall {
    READ(0),
    WRITE(1),
    CLOSE(3),
    FSTAT(5),
    POLL(7),
    MMAP(9),
    MUNMAP(11),
    IOCTL(16),
    SOCKET(41),
    CONNECT(42),
    SENDTO(44),
    SENDMSG(46),
    RECVMSG(47),
    BIND(49),
    LISTEN(50),
    SETSOCKOPT(54),
    GETSOCKOPT(55),
    WAIT4(61),
    KILL(62),
    FCNTL(72),
    FLOCK(73),
    FTRUNCATE(77),
    FCHMOD(91),
    GETEUID(107),
    PRCTL(157),
    FUTEX(202),
    SCHED_SETAFFINITY(203),
    SCHED_GETAFFINITY(204),
    EPOLL_WAIT(232),
    EPOLL_CTL(233),
    OPENAT(257),
    MKDIRAT(258),
    MKNODAT(259),
    UNLINKAT(263),
    SYMLINKAT(266),
    FALLOCATE(285),
    ACCEPT4(288),
    EVENTFD2(290),
    EPOLL_CREATE1(291),
    PIPE2(293),
    PREADV(295),
    PWRITEV(296),
    PRLIMIT(302),
    GETCPU(309),
    PROCESS_VM_READV(310),
    PROCESS_VM_WRITEV(311),
    MEMFD_CREATE(319),
    PIDFD_OPEN(434);

    final long number;

    Syscall(long number) {
        this.number = number;
    }
}
