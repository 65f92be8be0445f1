# shellcheck shell=bash disable=SC2034,SC2154 # bench/run shares its variables with this file
# The benchmarks for heap games.

bench_heap() {
    local numbers=1e9
    baseline "baseline, sum-from-product $numbers" "$root/build/bench/baseline_sum_from_product" $numbers
    measure 1 "$numgames" -q heap count sum-from-product $numbers -t 2
    row "heap count sum-from-product $numbers -t 2" "5x, and 309 MiB"
}

bench_heap_predicted() { predicted_speed_up "cold 16" heap count sum-from-product 1e9; }

# What a second thread gains depends on the rule.
bench_heap_rules() {
    local numbers=3e7 rule
    for rule in sum-from-product prime-factors proper-divisors factor-subtractor three-factors; do
        baseline "heap count $rule $numbers -t 1" "$numgames" -q heap count "$rule" $numbers -t 1
        measure 1 "$numgames" -q heap count "$rule" $numbers -t 2
        row "  with -t 2"
    done
}
