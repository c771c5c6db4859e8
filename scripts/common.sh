# shellcheck shell=bash
# What the scripts share: the checkout, Maven, the JDK and its start-up cache.

root=$(CDPATH='' cd -P -- "${BASH_SOURCE[0]%/*}/.." && pwd)
maven=${MAVEN:-mvn}
jdk_version=25
own_jdk=${XDG_CACHE_HOME:-${HOME-}/.cache}/fauxbric/jdk-$jdk_version

say() {
    printf 'fauxbric: %s\n' "$*" >&2
}

fail() {
    say "$@"
    exit 1
}

has() {
    command -v -- "$1" >/dev/null
}

# Prints the home of a JDK that is new enough.
find_jdk() {
    local home on_path=
    if has javac; then
        on_path=$(readlink -f -- "$(command -v javac)")
    fi
    for home in "${JAVA_HOME-}" "${on_path%/bin/javac}" /usr/lib/jvm/* "$own_jdk/lib/jvm"; do
        if [[ -x $home/bin/javac && -r $home/release && $(<"$home/release") =~ JAVA_VERSION=\"([0-9]+) ]] &&
            ((BASH_REMATCH[1] >= jdk_version)); then
            readlink -f -- "$home"
            return
        fi
    done
    return 1
}

# Sets JAVA_HOME, or names what a build lacks.
require_toolchain() {
    local fix="'$root/fauxbric demo' installs it on Debian and Ubuntu"
    JAVA_HOME=$(find_jdk) || fail "JDK $jdk_version is missing: set JAVA_HOME to one; $fix"
    export JAVA_HOME
    has "$maven" || fail "Maven ($maven) is missing: install the package maven; $fix"
    has gcc || fail "gcc is missing: install the packages gcc and libc6-dev; $fix"
}

run_maven() {
    # Without these, the JDK warns about Maven's own libraries.
    local options="--sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED"
    # Maven ends with a colour reset, even in batch mode.
    options+=" -Djansi.noreset=true"
    (cd "$root" && MAVEN_OPTS="$options ${MAVEN_OPTS-}" "$maven" --batch-mode --no-transfer-progress "$@")
}

# copy_jars BUILD: from Maven's output.
copy_jars() (
    install -D -m 644 -t "$1/lib" "$root"/sim-cli/target/{lib/*,sim-cli}.jar
    # A start-up cache remembers the path of a sealed jar, and JDK 25 then fails to start if the build has moved.
    cd "$1/lib" &&
        "$JAVA_HOME/bin/jar" --extract --file xz-*.jar META-INF/MANIFEST.MF &&
        sed -i /^Sealed:/d META-INF/MANIFEST.MF &&
        "$JAVA_HOME/bin/jar" --update --no-manifest --file xz-*.jar META-INF/MANIFEST.MF &&
        rm -r META-INF
)

# train BUILD: one typical run fills the JDK's ahead-of-time cache. Without it, start-up is only slower.
train() {
    # shellcheck disable=SC2016 # The shell inside the run expands them.
    local programs='ibv_devinfo -v; ibstat; lstopo-no-graphics; for size in 8 4096; do
            FAUXBRIC_NODE=node2 ibv_rc_pingpong -n 10000 -s $size & sleep 0.3; ibv_rc_pingpong -n 10000 -s $size node2; wait
        done; PATH=$PATH:/usr/sbin; for _ in $(seq 60); do ibnetdiscover; done >/dev/null; true'
    FAUXBRIC_BUILD=$1 FAUXBRIC_TRAINING=1 timeout -k 5 120 \
        "$root/fauxbric" run -s "$root/scripts/training.yaml" -- sh -c "$programs" </dev/null
}
