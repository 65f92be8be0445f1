# shellcheck shell=bash
# Each allocation of a small run fails in turn. The run must give the right answer or say why not, and
# must leave any checkpoint fit to resume. Past the first 30, it takes NG_EFFORT=2 to try them all.

survives_each_failure() {
    skip_if_sanitized
    local at code
    rm -rf run
    numgames "$@" -t 1 >expected 2>/dev/null
    for ((at = 1; ; at += at < 30 || ${NG_EFFORT:-1} > 1 ? 1 : 1 + RANDOM % 5)); do
        rm -rf run failed
        code=0
        FAIL_AT=$at LD_PRELOAD=$SHIMS/libfailing_malloc.so numgames "$@" -t 1 >stdout 2>stderr || code=$?
        [ -e failed ] || break
        if [ "$code" = 0 ]; then cmp -s stdout expected; else [ "$code" = 1 ] && grep -q memory stderr; fi ||
            fail "$* exited with $code after failure $at: $(cat stderr)"
        [ ! -d run ] || numgames "$@" -t 1 2>stderr | cmp -s - expected || fail "$* could not resume after failure $at: $(cat stderr)"
    done
    [ "$at" -gt 3 ] || fail "no allocation failed in $*"
}

test_factor_subtractor_survives_each_failed_allocation() {
    survives_each_failure fs density 2e4 --modulus 2 --format json --double-check
    survives_each_failure fs list 99 --losers --residue 1/6
    survives_each_failure fs moves 100 75 --format csv
}

test_subtraction_games_survive_each_failed_allocation() {
    printf 'S = {1, 4,\n10}\n' >moves
    printf '1,4,10\n2\n' >sets
    survives_each_failure sub density moves 1000 --format json --double-check --checkpoint run
    survives_each_failure sub cold practical 1000
    survives_each_failure sub nim squares 99 --checkpoint run
    survives_each_failure sub moves primes 20 33
    survives_each_failure sub period 1,4,10 --limit 1000
    survives_each_failure sub nim primes 999 --records --double-check
    survives_each_failure sub sweep --size 2 --max 3 --double-check
    survives_each_failure sub longest 2 --double-check --checkpoint run
    survives_each_failure sub sweep sets --limit 99
    survives_each_failure sub members hardy-ramanujan 99
}

test_heap_games_survive_each_failed_allocation() {
    survives_each_failure heap count prime-factors 300 --start 1,0 --checkpoint run --double-check --header
    survives_each_failure heap nim proper-divisors 99
    survives_each_failure heap moves sum-from-product 16 7 --why
    survives_each_failure fs moves 24 --why
}

test_taxman_survives_each_failed_allocation() {
    survives_each_failure taxman solve 21 --format bfile --checkpoint run --certificate proof
    survives_each_failure taxman check proof
    survives_each_failure taxman bound 9 --remove 3
    survives_each_failure taxman solve 77..78 --format bfile --double-check
    survives_each_failure taxman strategy greedy 12 --method matching
}

test_factor_game_survives_each_failed_allocation() {
    survives_each_failure factor-game solve 12 --openings --checkpoint run
    survives_each_failure factor-game solve 12 --after 11 --double-check
}

test_verify_survives_each_failed_allocation() {
    numgames sub density 1,4 100 --header --format json -o table
    survives_each_failure verify table
    numgames fs list 20 -o b208980.txt
    survives_each_failure verify b208980.txt
}
