# shellcheck shell=bash disable=SC2154 # scripts/soak sets the variables.
# Fuzzes all that reads a user's text and files.

# soak [ROUNDS [SEED]]
soak() {
    local rounds=${1:-200000} seed=${2:-$SRANDOM} build=${FAUXBRIC_BUILD:-}
    [[ -n $build ]] || build=$("$root/scripts/build")
    echo "damaged inputs: $rounds rounds with seed $seed"
    "$build/jdk/bin/java" -Xmx512m -XX:+UseSerialGC -XX:-OmitStackTraceInFastThrow -cp "$build/lib/sim-cli.jar" \
        "$root/system-tests/src/test/java/io/fauxbric/system/fuzz/InputFuzzer.java" "$root" "$scratch" "$rounds" "$seed"
}
