# shellcheck shell=bash disable=SC2154 # scripts/soak sets the variables.
# A mixed load under random faults.

# Prints a duration such as 90, 90s, 30m or 2h in seconds.
seconds() {
    [[ $1 =~ ^([1-9][0-9]*)([smh]?)$ ]] || fail "'$1' is no duration, as 90s, 30m and 2h are"
    local -A unit=([s]=1 [m]=60 [h]=3600)
    echo $((BASH_REMATCH[1] * unit[${BASH_REMATCH[2]:-s}]))
}

# On fat-tree:8, the first two share a leaf.
load_nodes=(node1 node2 node3 node5 node8)

# faults SECONDS SEED: prints a scenario with about three faults a second, each of which ends by itself.
faults() {
    local at node port ports span end refused=(reg_mr reg_mr create_qp create_cq create_srq create_ah)
    RANDOM=$2
    echo events:
    for ((at = 500; at < $1 * 1000 - 500; at += RANDOM % 600)); do
        node=${load_nodes[RANDOM % ${#load_nodes[@]}]}
        ports=("$node/mlx5_0/1" "leaf$((1 + RANDOM % 4))/$((3 + RANDOM % 2))")
        port=${ports[RANDOM % 2]}
        # The load's QPs give up after 34 ms, so they outlive some of these and not others.
        span=$((1 + RANDOM % 80))
        end="- at $((at + span))ms"
        printf -- '- at %dms ' $at
        case $((RANDOM % 12)) in
        0 | 1) echo "link flap $port for ${span}ms" ;;
        2 | 3) echo "link loss $port $((1 + RANDOM % 5))% for $((span * 10))ms" ;;
        4) echo "link drop $port $((2 + RANDOM % 9)) packets" ;;
        5) echo "link delay $port 0us..$((span * 50))us for $((span * 5))ms" ;;
        6) printf '%s\n' "node down $node" "$end node up $node" ;;
        7) printf '%s\n' "switch down spine$((1 + span % 2))" "$end switch up spine$((1 + span % 2))" ;;
        8) printf '%s\n' "link degrade $port to 1x" "$end link restore $port" ;;
        9) echo "complete 5th send on $node/mlx5_0 with GENERAL_ERR" ;;
        10) echo "complete 5th receive on $node/mlx5_0 with GENERAL_ERR" ;;
        11) echo "fail 1st ${refused[RANDOM % ${#refused[@]}]} on $node/mlx5_0 with ENOMEM" ;;
        esac
    done
}

# load_one NAME SECONDS SEED PERCENT [OPTION OF RUN]
load_one() {
    local status=0 idle out=$scratch/$1.out errors=$scratch/$1.errors
    "$fauxbric" run -s fat-tree:8 -s "$scratch/faults.yaml" --seed "$3" "${@:5}" -- \
        "$scratch/load" "$2" "$3" "$4" "${load_nodes[@]}" >"$out" 2>"$errors" || status=$?
    # A fault on an idle link catches nothing, which makes the status 125. Any other word is a failure.
    if grep -Ev ' never fired: |^fauxbric: and [0-9]+ more' "$errors" >&2 || [[ ! -s $out || ($status != 0 && $status != 125) ]]; then
        fail "the $1 load failed with seed $3 and status $status"
    fi
    idle=$(awk '{ n += $2 == "and" ? $3 : 1 } END { print n + 0 }' "$errors")
    echo "$1: $(<"$out"); $idle of $(grep -c '^-' "$scratch/faults.yaml") events caught nothing"
}

# soak [DURATION [SEED [PERCENT]]]: two clusters at once, since --chaos takes other paths through the device.
soak() {
    local duration seed=${2:-$SRANDOM} half=$(((${3:-33} + 1) / 2)) plain status=0
    duration=$(seconds "${1:-30m}")
    echo "mixed load for $duration s with seed $seed"
    compile load "$sources"/load/*.c
    faults "$duration" "$seed" >"$scratch/faults.yaml"
    load_one plain "$duration" "$seed" $half &
    plain=$!
    load_one chaotic "$duration" "$seed" $half --chaos &
    wait $! || status=1
    wait $plain || status=1
    return $status
}
