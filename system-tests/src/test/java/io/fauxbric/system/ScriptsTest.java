package io.fauxbric.system;

import static org.assertj.core.api.Assertions.assertThat;

import io.fauxbric.system.Terminal.Result;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** When the scripts build and install, in a copy of them whose Maven and package tools only keep a log. */
class ScriptsTest {
    private static final String CHECKOUT = """
            set -e
            unset FAUXBRIC_BUILD
            mkdir -p mocks 'a checkout/sim-cli/src/main'
            cp -r "$(dirname "$(readlink -f "$(command -v fauxbric)")")"/{fauxbric,scripts} 'a checkout'
            touch 'a checkout'/{pom.xml,sim-cli/src/main/A.java} log
            mock() { printf '#!/bin/sh\\n%s\\n' "$2" >"mocks/$1"; chmod +x "mocks/$1"; }
            mock maven 'echo built >>$LOG; echo noise; mkdir -p sim-cli/target/lib; for name in lib/xz-1 sim-cli; do cp "$JAR" sim-cli/target/$name.jar; done'
            mock sudo 'exec "$@"'
            mock apt-get 'echo "apt-get $*" >>$LOG'
            mock dpkg-query 'case $* in *perftest) exit 1 ;; *) echo installed ;; esac'
            export LOG=$PWD/log MAVEN=$PWD/mocks/maven PATH=$PWD/mocks:$PATH JAVA_HOME=$(readlink 'a build/jdk')
            export JAR=$JAVA_HOME/lib/jrt-fs.jar
            scripts="$PWD/a checkout/scripts"
            """;

    private Terminal terminal;

    @BeforeEach
    void open(@TempDir Path home) throws IOException {
        terminal = new Terminal(home);
    }

    @Test
    void buildsOnceForManyCallersAndAgainWhenASourceGoes() {
        Result result = terminal.type(CHECKOUT + """
                { for i in 1 2 3 4; do "$scripts/build" & done; wait; } | sort -u | wc -l
                cat log
                echo deleting
                rm 'a checkout/sim-cli/src/main/A.java'
                test -d "$("$scripts/build")"
                cat log
                """);
        assertThat(result.out()).isEqualTo("1\nbuilt\ndeleting\nbuilt\nbuilt\n");
    }

    @Test
    void aCommandNamesWhatItsBuildLacksAndInstallsNothing() {
        Result result = terminal.type(
                CHECKOUT + "ln -s 'a checkout/fauxbric' link; MAVEN=absent ./link list || echo $?; cat log");
        assertThat(result.out()).isEqualTo("125\n");
        assertThat(result.err()).contains("Maven (absent) is missing: install the package maven");
    }

    @Test
    void setupAnnouncesAndInstallsOnlyWhatIsMissing() {
        Result result = terminal.type(
                CHECKOUT + "\"$scripts/setup\" demo; test ! -s log; \"$scripts/setup\" test; tail -1 log");
        assertThat(result.err()).endsWith("apt-get: perftest\n").hasLineCount(1);
        assertThat(result.out()).endsWith("install -y --no-install-recommends perftest\n");
    }

    @Test
    void aFailedInstallGivesTheCommandToRun() {
        Result result = terminal.type(CHECKOUT + "mock apt-get 'exit 1'; \"$scripts/setup\" test");
        assertThat(result.err()).endsWith("as root, run: apt-get install perftest\n");
        assertThat(result.status()).isEqualTo(1);
    }
}
