package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.fauxbric.system.Terminal.Result;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A host with other runs and other users on it, and few rights for ours. */
class SharedHostTest {
    private static final int RUNS = 20;
    private static final String AS_NOBODY = "setpriv --reuid 65534 --regid 65534 --clear-groups --no-new-privs";

    @TempDir
    Path home = Path.of("");

    private Terminal terminal;

    @BeforeEach
    void open() throws IOException {
        terminal = new Terminal(home);
    }

    /**
     * All have the same names, addresses and ports, and each sends messages of its own size. These servers share a JVM,
     * which is quicker; {@code scripts/soak runs} gives each its own.
     */
    @Test
    void twentyRunsAtOnceDoNotSeeOneAnother() throws ExecutionException, InterruptedException {
        List<Future<String>> seen = new ArrayList<>();
        try (ExecutorService threads = Executors.newCachedThreadPool()) {
            IntStream.rangeClosed(1, RUNS).forEach(run -> seen.add(threads.submit(() -> markAndWordsReceived(run))));
        }
        // Headers and acknowledgements add the same to each.
        int overhead = Integer.parseInt(seen.getFirst().get().split("\\s", -1)[1]) - 10;
        for (int run = 1; run <= RUNS; run++) {
            assertThat(seen.get(run - 1).get()).isEqualTo(run + "\n" + (overhead + 10 * run) + "\n");
        }
    }

    private String markAndWordsReceived(int run) {
        String pingpong = "ibv_rc_pingpong -c -n 10 -s " + 4 * run;
        String whenAllListen = "cd '%s'; touch %d.ready; until [ $(ls *.ready | wc -l) = %d ]; do sleep 0.5; done; "
                .formatted(home, run, RUNS);
        try (Shell shell = Shell.pair()) {
            shell.apply("sysfs node1 /sys/class/infiniband/mlx5_0/board_id = " + run);
            shell.run(TwoSides.line(pingpong, whenAllListen + pingpong + " node2"))
                    .quietOut();
            return shell.run("cd /sys/class/infiniband/mlx5_0; cat board_id ports/1/counters/port_rcv_data")
                    .quietOut();
        }
    }

    @Test
    void anotherUserCannotJoinChangeOrReadARun() throws IOException {
        prepareForNobody();
        Files.writeString(home.resolve("visit"), """
                install -m 755 "$LD_PRELOAD" shim.so
                folder=${LD_PRELOAD%/*}
                unset LD_PRELOAD FAUXBRIC_BUILD
                $1 env LD_PRELOAD=./shim.so ibv_devinfo
                $1 'a checkout/fauxbric' ctl link down node1/mlx5_0/1
                $1 test -r "$folder" || echo closed
                LD_PRELOAD=./shim.so cat /sys/class/infiniband/mlx5_0/ports/1/state
                """);
        assertThat(terminal.type("fauxbric run -- sh visit '" + AS_NOBODY + "'"))
                .isEqualTo(new Result(
                        0, "closed\n4: ACTIVE\n", "fauxbric: the cluster belongs to another user\n".repeat(2)));
    }

    @Test
    void anotherUserCannotUseUpTheServersDescriptors() throws IOException {
        prepareForNobody();
        Files.writeString(home.resolve("crowd.pl"), """
                use Socket;
                $| = 1;
                for (1 .. 300) {
                    socket(my $one, AF_UNIX, SOCK_SEQPACKET, 0);
                    connect($one, pack("S", AF_UNIX) . "\\0$ENV{FAUXBRIC_SERVER}") or die $!;
                    push @held, $one;
                }
                recv($held[-1], my $answer, 1, 0);
                print "turned away\\n";
                sleep 60;
                """);
        Files.writeString(home.resolve("visit"), """
                mkfifo said
                env -u LD_PRELOAD $1 perl crowd.pl >said &
                head -n 1 said
                [ $(ls /proc/$PPID/fd | wc -l) -lt 200 ] && ibv_devices | grep -c mlx5_0
                """);

        assertThat(terminal.type("fauxbric run -- sh visit '" + AS_NOBODY + "'"))
                .isEqualTo(new Result(0, "turned away\n1\n", ""));
    }

    @Test
    void aUserWithNothingToWriteToButTmpMovesData() throws IOException {
        prepareForNobody();
        assumeTrue(terminal.type("unshare --mount --net true").status() == 0, "this root may not make namespaces");
        Files.writeString(home.resolve("a scenario.yaml"), "nodes: node[1-2]");
        Files.writeString(home.resolve("a script"), TwoSides.line("ibv_rc_pingpong -c -n 10 -s 100000"));
        Files.writeString(home.resolve("confined"), """
                set -e
                ip link set lo up
                chown -R 65534 .
                mount --bind -o ro . . && cd "$PWD"
                mount -t tmpfs -o mode=1777 tmp tmp
                mkdir -m 1777 'tmp/a folder'
                exec env -i PATH="$PATH" HOME="$PWD" TMPDIR="$PWD/tmp/a folder" ./deny vm $1 sh -ec '
                    if touch file || unshare --user true; then exit 9; fi 2>/dev/null
                    "$HOME/a checkout/fauxbric" run -s "a scenario.yaml" --report "$TMPDIR/a report.html" -- sh "a script"
                    ls "$TMPDIR"'
                """);
        Files.copy(Programs.FOLDER.resolve(Programs.build("deny")), home.resolve("deny"));
        Result result = terminal.type("chmod 755 deny; unshare --mount --net sh confined '" + AS_NOBODY + "'");
        assertThat(result.err()).isEmpty();
        assertThat(result.out()).contains("2000000 bytes in").endsWith("\na report.html\n");
    }

    @Test
    void aReadOnlyCheckoutThatIsNotBuiltSaysSo() throws IOException {
        assumeTrue(terminal.type(AS_NOBODY + " true").status() == 0, "only root can act as another user");
        Result result =
                terminal.type("cp -r '%s'/{fauxbric,scripts} .; chmod -R a+rX .; FAUXBRIC_BUILD= %s ./fauxbric list"
                        .formatted(Programs.CHECKOUT, AS_NOBODY));
        assertThat(result.status()).isEqualTo(125);
        assertThat(result.err()).contains("needs a new build, and you cannot write to it");
    }

    /** Makes a checkout that has been built, and that everybody can read. */
    private void prepareForNobody() throws IOException {
        assumeTrue(terminal.type(AS_NOBODY + " true").status() == 0, "only root can act as another user");
        assumeTrue(
                terminal.type("chmod 755 .; " + AS_NOBODY + " test -x \"$FAUXBRIC_BUILD/jdk/bin/java\"")
                                .status()
                        == 0,
                "another user cannot reach the JDK");
        Path lib = Files.createDirectories(home.resolve("a checkout/target/builds/1/lib"));
        List<Path> copies = new ArrayList<>();
        for (Path entry : Terminal.CLASS_PATH.stream().filter(Files::exists).toList()) {
            copies.add(lib.resolve(copies.size() + "-" + entry.getFileName()));
            Shell.run(new ProcessBuilder(
                            "cp", "-r", entry.toString(), copies.getLast().toString()))
                    .quietOut();
        }
        Terminal.writeJar(lib.resolve("sim-cli.jar"), copies);
        assertThat(terminal.type("""
                cp -r '%s'/{fauxbric,scripts} 'a checkout' && cd 'a checkout/target/builds' && mkdir 1/bin &&
                    cp -P "$FAUXBRIC_BUILD/jdk" 1 && ln -s ../../../../fauxbric 1/bin && echo 1 >current && touch 1/started &&
                    chmod -R a+rX ../..
                """.formatted(Programs.CHECKOUT))).isEqualTo(new Result(0, "", ""));
    }
}
