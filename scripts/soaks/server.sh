# shellcheck shell=bash disable=SC2154 # scripts/soak sets the variables.
# Kills the server under waiting clients, and while it starts or ends.

# kill_under SCENARIO WAY...: prints how many milliseconds the last client took to fail.
kill_under() {
    local way server start outcome
    { "$fauxbric" run -s "$1" -- "$scratch/waiting" "${@:2}" || true; } 2>/dev/null | {
        for way in "${@:2}"; do
            read -r server
        done
        sleep "0.$((1 + RANDOM % 9))"
        start=${EPOCHREALTIME//[.,]/}
        kill -KILL "$server"
        outcome=$(cat)
        for way in "${@:2}"; do
            grep -qx "$way failed" <<<"$outcome" || fail "a client that was $way got no error"
        done
        echo $(((${EPOCHREALTIME//[.,]/} - start) / 1000))
    }
}

# soak [ROUNDS [MOST_MILLISECONDS]]
soak() {
    local rounds=${1:-20} most=${2:-1000} round slowest
    "$fauxbric" sdk -o "$scratch/sdk" >/dev/null
    compile waiting "$sources/waiting.c" -I "$scratch/sdk/include" -L "$scratch/sdk/lib" "-Wl,-rpath,$scratch/sdk/lib" \
        -lugni -lrdmacm -libumad
    export TMPDIR=$scratch/tmp
    mkdir "$TMPDIR"
    for ((round = 0; round < rounds; round++)); do
        timeout --foreground -s KILL "0.$((10 + RANDOM % 40))" "$fauxbric" run -- true || true
        kill_under pair spinning napping calling ticking channel async rdma_cm umad
        kill_under pair:aries gni-spinning gni-napping gni-blocking
    done >"$scratch/times"
    [[ -n $(ls -A "$TMPDIR") ]] || fail "a killed server left nothing here, so this is not where its files go"
    "$fauxbric" run -- true
    [[ -z $(ls -A "$TMPDIR") ]] || fail "the next run left $(ls -A "$TMPDIR")"
    slowest=$(sort -n "$scratch/times" | tail -n 1)
    echo "every client got an error, the slowest after $slowest ms, and nothing is left on disk"
    ((slowest <= most)) || fail "that is over $most ms"
}
