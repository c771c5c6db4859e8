# shellcheck shell=bash disable=SC2154 # scripts/soak sets the variables.
# Starts many runs at once. All have the same names, addresses and ports, and each sends messages of its own size.

# inside RUN RUNS: prints the run's mark, and the words that its port received beyond the messages' own.
inside() {
    FAUXBRIC_NODE=node2 ibv_rc_pingpong -c -n 10 -s $(($1 * 4)) >/dev/null &
    touch "ready/$1"
    until (($(find ready -type f | wc -l) == $2)); do
        sleep 0.5
    done
    until ibv_rc_pingpong -c -n 10 -s $(($1 * 4)) node2 &>/dev/null; do
        kill -0 $! && sleep 0.1
    done
    wait $!
    cd /sys/class/infiniband/mlx5_0 && echo "$(cat board_id) $(($(cat ports/1/counters/port_rcv_data) - 10 * $1))"
}

# soak [RUNS]
soak() {
    local runs=${1:-20} run seen
    cd "$scratch" && mkdir ready tmp || return
    seen=$(for ((run = 1; run <= runs; run++)); do
        TMPDIR=$scratch/tmp timeout 600 "$fauxbric" run --event "sysfs node1 /sys/class/infiniband/mlx5_0/board_id = $run" -- \
            bash -euc "$(declare -f inside); inside $run $runs" &
    done | sort -n)
    [[ $seen == "$(seq -f "%g ${seen##* }" "$runs")" ]] || fail "the runs saw: $seen"
    rmdir tmp
    echo "$runs runs at once each saw only their own files and traffic"
}
