# shellcheck shell=bash disable=SC2154 # scripts/soak sets the variables.
# Fuzzes the bridge: sound programs run on a shim that also sends the server damaged copies of their calls.

most_mib=768

# A scenario, and then the programs that take turns on it.
verbs=('every_verb' 'every_verb' 'posting' 'cm_cases 198.19.0.1 198.19.0.99' 'ibv_devinfo -v')
suites=(
    "pair$(printf '\n%s' "${verbs[@]}" 'umad_queue' 'saquery -P 0xffff; saquery -p; perfquery -x; ibnetdiscover' \
        'rdma dev; rdma link; ip address; ip route get 198.19.0.2; interfaces; getent ahosts node2' \
        'sockets tcp bind node1 7000 listen local tcp connect node1 7000 peer udp6 device ib0 send node2 7 local' \
        'path_routes; thread_masks; hwloc-bind --membind numa:1 -- hwloc-bind --get --membind; ulimit -l 64')"
    "pair:roce$(printf '\n%s' "${verbs[@]}")"
    "pair:cxgb4$(printf '\n%s' "${verbs[@]}")"
    "pair:aries$(printf '\nugni_pair %s' retry credits overrun misalignment reordering codes)"
)

build_programs() {
    local program
    cc -std=gnu11 -D_GNU_SOURCE -U_FORTIFY_SOURCE -fPIC -fvisibility=hidden -shared -Wl,-z,now -Wl,-Bsymbolic-functions \
        -Wall -Wextra -Werror -Wl,--wrap=rpc,--wrap=rpc_post -I "$root/sim-bridge/src/main/c" -o "$scratch/damaging.so" \
        "$root"/sim-bridge/src/main/c/*.c "$sources/fuzz/damage.c" -pthread -ldl &
    "$fauxbric" sdk -o "$scratch/sdk" >/dev/null
    compile ugni_pair "$sources/ugni_pair.c" -I "$scratch/sdk/include" -L "$scratch/sdk/lib" -lugni
    for program in fuzz/every_verb posting cm_cases umad_queue interfaces sockets path_routes thread_masks; do
        compile "${program#*/}" -O0 -w "$sources/$program.c" -lrdmacm -libumad
    done
    wait $!
}

# play ROUNDS SEED MOST_MIB PROGRAM...
play() {
    local round programs=("${@:4}") program before
    # The first socket makes the run claim its loopback addresses, for good.
    LD_PRELOAD=$shim sockets tcp bind 0.0.0.0 7000
    before=$(held $PPID)
    for ((round = 0; round < $1 * ${#programs[@]}; round++)); do
        program=${programs[round % ${#programs[@]}]}
        echo "FUZZ_SEED=$(($2 * 100000 + round)) $program" >&2
        # A program whose objects have changed under it may well crash or hang.
        timeout -s KILL 1 env "FUZZ_SEED=$(($2 * 100000 + round))" "LD_PRELOAD=$PWD/damaging.so" sh -c "$program" &>/dev/null &
        { wait $! || true; kill -KILL -- -$! || true; } 2>/dev/null
        timeout 60 env "LD_PRELOAD=$shim" hostname >/dev/null || fail "the server no longer answers"
        (($(peak_mib $PPID) <= $3)) || fail "the server has grown to $(peak_mib $PPID) MiB"
    done
    await_release $PPID "$before"
    echo "$(stat -c %s tally) damaged calls, and a peak of $(peak_mib $PPID) MiB"
}

# soak [ROUNDS [SEED]]
soak() {
    local rounds=${1:-100} seed=${2:-$RANDOM} suite programs result
    # A damaged call may name any process or address, so there must be none but ours.
    if [[ -z ${SOAK_ALONE-} ]]; then
        SOAK_ALONE=yes unshare --user --map-root-user --net --pid --fork --mount-proc --kill-child \
            "$root/scripts/soak" commands "$rounds" "$seed"
        return
    fi
    PATH=$scratch:$PATH:/usr/sbin
    ip link set lo up
    ulimit -c 0
    echo "damaged commands: $rounds rounds with seed $seed"
    build_programs
    cd "$scratch" || return
    for suite in "${suites[@]}"; do
        mapfile -t programs <<<"$suite"
        : >tally
        # The server speaks only of its own bugs, and of the programs that a Cray would kill too.
        if ! result=$(beside_the_server "${programs[0]}" play "$rounds" "$seed" $most_mib "${programs[@]:1}" 2>log) ||
            grep -Evq '^FUZZ_SEED=|uGNI transaction error' log; then
            grep -v 'uGNI transaction error' log | grep -v -B1 '^FUZZ_SEED=' | head -n "${SOAK_LINES:-60}" >&2 || true
            fail "${programs[0]} failed"
        fi
        echo "${programs[0]}: $result"
    done
}
