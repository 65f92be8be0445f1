# shellcheck shell=bash disable=SC2034,SC2154 # bench/run shares its variables with this file
# The benchmarks for heap games.

heap_rules=(sum-from-product prime-factors proper-divisors factor-subtractor three-factors)

bench_heap() {
    local numbers=1e9
    baseline "baseline, sum-from-product $numbers" "$root/build/bench/baseline_sum_from_product" $numbers
    measure 1 "$numgames" -q heap count sum-from-product $numbers -t 2
    row "heap count sum-from-product $numbers -t 2" "6x"
    baseline "baseline, Mark $numbers" "$root/build/bench/baseline_mark" $numbers
    measure 1 "$numgames" -q heap nim 'n - 1, n // 2' $numbers --records -t 2
    row "heap nim 'n - 1, n // 2' $numbers -t 2" "0.25x"
}

bench_heap_predicted() {
    predicted_speed_up "warm 8" heap count prime-factors 1e9
    predicted_speed_up "warm 14" heap count factor-subtractor 1e9
    predicted_speed_up "warm 32" heap count sum-from-product 1e9
}

bench_heap_threads() {
    local rule
    for rule in "${heap_rules[@]:0:4}"; do efficiency "${RUNS:-3}" 80 heap count "$rule" 1e8; done
    efficiency 1 80 heap count three-factors 1e8
}

bench_heap_release() {
    local rule
    for rule in "${heap_rules[@]}"; do against_release 1 heap count "$rule" 1e8; done
}

# A built-in rule is a formula, so these are the ways in which a user might write it instead.
bench_heap_formulas() {
    local numbers=1e8 i formulas=(
        'n - d - n/d for d in divisors(n)'
        'n - p for p in primes(n)'
        'n - d for d in divisors(n) if d < n'
        '(n - d, n - n/d) for d in divisors(n) if 1 < d < n'
        '(n - a, n - b, n - n/a/b) for a in divisors(n) if 1 < a and a*a <= n/a for b in divisors(n/a) if a <= b <= n/a/b'
    )
    for i in "${!heap_rules[@]}"; do
        baseline "heap count ${heap_rules[i]} $numbers" "$numgames" -q heap count "${heap_rules[i]}" $numbers --format csv
        measure 1 "$numgames" -q heap count "${formulas[i]}" $numbers --format csv
        row "  as a formula" 0.33x
    done
}
