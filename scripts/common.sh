# shellcheck shell=bash
# What the scripts share: the checkout, Maven and the JDK.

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
