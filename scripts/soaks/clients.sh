# shellcheck shell=bash disable=SC2154 # scripts/soak sets the variables.
# Kills clients by the thousand, and watches what the server holds.

# kill_clients PROGRAM THOUSANDS SEED
kill_clients() {
    local batch before half
    before=$(held $PPID)
    for ((batch = 1; batch <= $2; batch++)); do
        [[ $(timeout 300 env "LD_PRELOAD=$shim" "$1" 1000 $(($3 + batch))) == '0 ended by themselves' ]] ||
            fail "a client hung or crashed"
        await_release $PPID "$before"
        echo "${batch}000 killed: descriptors, threads and mappings are as they began; peak $(peak_mib $PPID) MiB"
        ((batch != ($2 + 1) / 2)) || half=$(peak_mib $PPID)
    done
    # The JVM grows at first, as it compiles and sizes its heap.
    (($(peak_mib $PPID) <= half + half / 10)) || fail "the server grew by over a tenth in the second half"
}

# soak [THOUSANDS [SEED]]
soak() {
    local seed=${2:-$RANDOM}
    echo "killed clients with seed $seed"
    compile killed "$sources/killed.c"
    beside_the_server pair kill_clients "$scratch/killed" "${1:-20}" "$seed"
}
