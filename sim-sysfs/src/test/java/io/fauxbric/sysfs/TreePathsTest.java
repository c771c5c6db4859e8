package io.fauxbric.sysfs;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.core.base.Errno;
import io.fauxbric.core.spec.FileSpec;
import java.util.Map;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TreePathsTest {
    private final Entry.Directory root = CaptureLayer.of(Map.of(
                    "/a/b/file", FileSpec.Content.line("text"),
                    "/relative", new FileSpec.Link("a/b"),
                    "/a/absolute", new FileSpec.Link("/relative/file"),
                    "/dangling", new FileSpec.Link("nothing"),
                    "/loop", new FileSpec.Link("loop")))
            .entry();

    @ParameterizedTest
    @CsvSource({
        "/, true, /",
        "/../.., true, /",
        "//a/./b/, true, /a/b",
        "/relative/.., true, /a",
        "/a/absolute, true, /a/b/file",
        "/relative, false, /relative",
        "/relative/, false, /a/b",
        "/relative/file, false, /a/b/file",
        "/dangling, false, /dangling"
    })
    void givesTheCanonicalPath(String path, boolean followLast, String canonical) {
        assertThat(TreePaths.resolve(root, path, followLast).path()).isEqualTo(canonical);
    }

    @ParameterizedTest
    @CsvSource({
        "/dangling, ENOENT",
        "/nothing/.., ENOENT",
        "/loop, ELOOP",
        "/a/b/file/, ENOTDIR",
        "/a/absolute/.., ENOTDIR"
    })
    void failsAsTheKernelDoes(String path, Errno errno) {
        Trees.assertFails(errno, () -> TreePaths.resolve(root, path));
    }
}
