# shellcheck shell=bash
# Every command stops when it is asked to.

# stops "COMMAND" wants it to be at work after a moment, and to end within three seconds of SIGTERM.
stops() {
    local pid code=0
    echo "$1" >>tried
    # shellcheck disable=SC2086 # a command is several words
    numgames $1 <silence >/dev/null 2>stderr &
    pid=$!
    sleep "${STOP_AFTER:-0.4}"
    kill "$pid" || fail "$1 had already ended: $(cat stderr)"
    timeout 3 tail -s 0.02 --pid="$pid" -f /dev/null || fail "$1 did not stop"
    wait "$pid" || code=$?
    # A game that is left is no failure.
    [[ $code = 75 || ($code = 0 && $1 = *" play"*) ]] || fail "$1 exited with $code: $(cat stderr)"
}

test_every_command_stops_within_three_seconds() {
    skip_if_sanitized
    mkfifo silence unread
    exec 8<>silence 9<>unread
    seq 2 2 20000000 >members
    echo 1,1e8,3e8 >sets
    numgames taxman strategy born-free 1e6 --format json >game
    echo 4000000000 9000000000 >b208980.txt
    local command name
    for command in "fs count 1e11" "fs list 1e11" "fs list 1e9 -o unread" "fs density 1e11 --step 1 --modulus 10000" \
        "fs moves 1..1e11 --summary" "fs moves -" "fs play 1e11" "fs count 1e11 --double-check" \
        "sub members practical 1e14" "sub members factorials --terms 1e9" "sub members members 1e9" "sub cold practical 1e14" \
        "sub cold 1,4,10 1e18" "sub count squares 3e10" "sub count members 1e9 --misere" "sub count - 9" \
        "sub count squares 1e10 --double-check" "sub density 1000000 1e18 --step 1e9 --modulus 10000" "sub nim squares 1e9" \
        "sub nim primes 1e9 --double-check" "sub nim members 1e9" "sub moves primes 1e9 1e9" "sub period 1,1e8,3e8 --limit 1e9" \
        "sub sweep --size 5 --max 1000" "sub sweep sets --limit 1e9" "sub sweep -" "sub longest 49" "sub longest 128..128 --size 9" \
        "sub count 3*n+1 3e8" \
        "heap cold sum-from-product 1e10" "heap count three-factors 1e10 --double-check" "heap density prime-factors 1e10 --step 1" \
        "heap nim proper-divisors 1e9" "heap moves factor-subtractor 1..1e10 --why" "fs moves 1..1e11 --why" "sub moves 1,4 1..1e18 --why" \
        "sub pairing practical 1e14" "sub play squares 1e7 1e7" "taxman solve 10000" "taxman solve 1..10000" \
        "taxman solve 2240 --certificate proof" "taxman solve 1..3000 --certificate proofs" "taxman check -" "taxman strategy greedy 1e6" \
        "taxman strategy local-search 1e6" "taxman strategy local-search 1e5" "taxman strategy born-free 1..1e6" \
        "taxman bound 1e5" "taxman bound 1e6 --method matching" "taxman replay 1e7 game -o unread" "taxman play 1000" \
        "factor-game solve 127" "factor-game replay 9 -" "factor-game play 127 --engine-first" "verify --full" "verify b208980.txt" \
        "plot nim squares 1e7 -o picture.svg" "plot taxman 3000 -o picture.svg"; do
        stops "$command"
    done
    # The four that are left out take no time.
    numgames --help | sed -nE '/^Commands/,/^$/s/^  ([a-z-]+( [a-z-]+)?) .*/\1/p' | grep -vE '^(sub sets|heap rules|inspect|info)$' >names
    while read -r name; do grep -q "^$name" tried || fail "$name was not tried"; done <names
}

test_time_limit_ends_long_loops() {
    skip_if_sanitized
    exits 75 "time limit" timeout -s KILL 20 numgames sub density 1000000 1e18 --step 1e9 --modulus 10000 --time-limit 1s
    exits 75 "time limit" timeout -s KILL 20 numgames taxman strategy local-search 1..10000 --time-limit 0.1s
    exits 0 "no time to finish" timeout -s KILL 20 numgames taxman strategy local-search 1e6 --time-limit 0.5s --format json -o game
    numgames taxman replay 1e6 game | tail -1 | grep -Eq "^Player [23][0-9]{11},"
}
