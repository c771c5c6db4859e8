package io.fauxbric.testkit.redirect;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fauxbric.testkit.TestCluster;
import io.fauxbric.testkit.TestNode;
import io.fauxbric.testkit.junit.WithCluster;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@WithCluster("pair:ehca")
class RedirectTest {
    private static final String ADAPTER = "/sys/class/infiniband/ehca0";
    private static final String STATE = ADAPTER + "/ports/1/state";

    @Test
    void everyWayOfReadingSeesTheNode(TestNode node) throws IOException {
        Redirect.to(node);

        try (InputStream stream = new FileInputStream(STATE);
                RandomAccessFile file = new RandomAccessFile(STATE, "r");
                Stream<Path> found = Files.walk(Path.of(ADAPTER + "/ports"))) {
            assertThat(stream).hasContent("4: ACTIVE");
            assertThat(file.readLine()).isEqualTo("4: ACTIVE");
            assertThat(found.map(Path::toFile)).contains(new File(STATE));
        }
        assertThat(Files.readAllLines(Path.of(STATE))).containsExactly("4: ACTIVE");
        assertThat(Files.readString(Path.of("/proc/sys/kernel/hostname"))).isEqualTo("node1\n");
        assertThat(new File(STATE)).isFile().canRead().hasSize(10);
        assertThat(new File(ADAPTER).getParentFile().listFiles(File::isDirectory))
                .containsExactly(new File(ADAPTER));
        assertThat(Files.isSymbolicLink(Path.of(ADAPTER))).isTrue();
        assertThat(Path.of(ADAPTER).toRealPath())
                .isEqualTo(new File(ADAPTER).getCanonicalFile().toPath())
                .startsWithRaw(Path.of("/sys/devices"));
        assertThat(Files.readString(Path.of("/proc/self/status")))
                .contains("Pid:\t" + ProcessHandle.current().pid());
        assertThatThrownBy(() -> Files.writeString(Path.of(STATE), "x")).isInstanceOf(AccessDeniedException.class);
    }

    @Test
    void filesFollowEvents(TestCluster cluster, TestNode node) throws IOException {
        Redirect.to(node);
        assertThat(Files.readString(Path.of(STATE))).isEqualTo("4: ACTIVE\n");

        cluster.apply("link down node1/ehca0/1");
        assertThat(Files.readString(Path.of(STATE))).isEqualTo("1: DOWN\n");

        cluster.apply("sysfs node1 " + STATE + " fails EINVAL");
        assertThatThrownBy(() -> Files.readString(Path.of(STATE))).hasMessageContaining("EINVAL");

        cluster.apply("device remove node1/ehca0");
        assertThatThrownBy(() -> Files.readString(Path.of(STATE))).isInstanceOf(NoSuchFileException.class);
        assertThatThrownBy(() -> new FileInputStream(STATE).close()).isInstanceOf(FileNotFoundException.class);
    }

    @Test
    void itHoldsForThisTestAlone(TestNode node) throws Exception {
        File adapter = new File(ADAPTER);
        try (ExecutorService earlier = Executors.newSingleThreadExecutor()) {
            assertThat(earlier.submit(adapter::exists).get()).isFalse();
            try (Redirect _ = Redirect.to(node)) {
                FutureTask<Boolean> child = new FutureTask<>(adapter::exists);
                new Thread(child).start();

                assertThat(child.get()).isTrue();
                assertThat(earlier.submit(adapter::exists).get()).isFalse();
            }
        }
        assertThat(adapter.exists()).isFalse();
    }
}
