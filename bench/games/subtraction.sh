# shellcheck shell=bash disable=SC2034,SC2154 # bench/run shares its variables with this file
# The benchmarks for subtraction games.

# shellcheck disable=SC2016 # the inner shells expand these
bench_sub() {
    local baselines=$root/build/bench
    baseline "baseline, squares 2^27" "$baselines/baseline_squares" cold 134217728
    measure 5 "$numgames" -q sub count squares 2^27 -t 2
    row "sub count squares 2^27 -t 2" 40x
    baseline "baseline, practical 1e10" bash -c '"$@" | wc -l' - "$baselines/baseline_subpract" 1e10
    measure 5 "$numgames" -q sub count practical 1e10 -t 2
    row "sub count practical 1e10 -t 2" 25x
    baseline "baseline, nim squares 2^22" "$baselines/baseline_squares" nim 4194304
    measure 5 bash -c '"$@" | tail -1 | cut -d" " -f1' - "$numgames" -q sub nim squares 2^22 --records -t 2
    row "sub nim squares 2^22 --records -t 2" 6x
}

bench_sub_sweep() {
    baseline "baseline, periods of 3 moves to 60" "$root/build/bench/baseline_periods" 60
    measure 5 bash -c '"$@" | awk -F, "NR > 1 { sum += \$3 } END { print sum }"' - \
        "$numgames" -q sub sweep --size 3 --max 60 --format csv -t 2
    row "sub sweep --size 3 --max 60 -t 2" 5x
    baseline "sub sweep --size 4 --max 60 --records -t 2" "$numgames" -q sub sweep --size 4 --max 60 --records -t 2
    measure 5 "$numgames" -q sub sweep --size 4 --max 60 --records -t 2 --double-check
    row "  with --double-check" 0.1x
}

# longest_against_baseline TARGET KIND M OPTION...
longest_against_baseline() {
    local target=$1 kind=$2 largest=$3
    shift 3
    # shellcheck disable=SC2016 # the inner shell expands it
    baseline "baseline, longest $kind periods to $largest" bash -c 'seq "$1" | xargs -n 1 "${@:2}"' - \
        "$largest" "$root/build/bench/baseline_longest_periods" "$kind"
    measure 5 "$numgames" -q sub longest "$largest" "$@" --format bfile -t 2
    row "sub longest $largest${*:+ $*} -t 2" "$target"
}

bench_sub_longest() {
    longest_against_baseline 10x outcomes 28
    longest_against_baseline 6x nim 24 --nim
    baseline "sub longest 26 -t 2" "$numgames" -q sub longest 26 -t 2
    measure 1 "$numgames" -q sub longest 26 -t 2 --double-check
    row "  with --double-check"
}

# each_sub_run COMMAND... adds to it the arguments of each run that must scale.
each_sub_run() {
    "$@" sub count squares 2^32
    "$@" sub count practical 1e11
    "$@" sub count cubes 1e9
    "$@" sub nim squares 2^24 --records
    "$@" sub nim primes 1e8 --records
}

bench_sub_predicted() {
    predicted_speed_up "cold 28" sub count squares 2^31
    predicted_speed_up "cold 16" sub count cubes 1e9
    predicted_speed_up "cold 26" sub nim squares 2^23 --records
    predicted_speed_up "cold 30" sub count practical 3e10
    predicted_speed_up "cold 20" sub nim primes 1e8 --records
    predicted_speed_up "warm 50" sub longest 28
    predicted_speed_up "warm 50" sub longest 24 --nim
    predicted_speed_up "" sub longest 30
}

bench_sub_threads() {
    each_sub_run efficiency 1 85
    efficiency 1 85 sub longest 30
}

bench_sub_release() {
    against_release 1.4 sub nim squares 2^22 --records --kernel avx2
    each_sub_run against_release 1
    # Dense cold positions, which the settler treats differently.
    against_release 1 sub count 'prime(n)^2' 2e9
    against_release 1 sub count 'prime(n)+2' 1e8
}

bench_sub_mpi() {
    local joint
    use_two_ranks
    each_sub_run efficiency 1 75
    efficiency 1 75 sub longest 30
}

bench_sub_sets() {
    local pair
    for pair in 'squares n^2' 'primes-minus-1 prime(n)-1'; do
        baseline "sub count ${pair% *} 1e9" "$numgames" -q sub count "${pair% *}" 1e9 --format json
        measure 1 "$numgames" -q sub count "${pair#* }" 1e9 --format json
        row "  as ${pair#* }" 0.5x
    done
    "$numgames" sub members primes 1e7 >"$scratch/primes"
    measure 5 "$numgames" -q sub count "$scratch/primes" 1
    local reading=$seconds
    measure 5 "$numgames" -q sub count primes 9999991 --format json
    baseline_seconds=$seconds baseline_answer=$answer
    row "sub count primes 9999991"
    measure 5 "$numgames" -q sub count "$scratch/primes" 9999991 --format json
    seconds=$(calc 4 "$seconds - $reading")
    row "  from a file, after it is read" 0.33x
}
