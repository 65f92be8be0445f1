# shellcheck shell=bash disable=SC2034,SC2154 # bench/run shares its variables with this file
# The benchmarks for Taxman.

nodes_of() { "$@" --format csv | tail -1 | cut -d, -f5; }

# search_efficiency COMMAND... for the command that uses two cores: the median over five boards.
search_efficiency() {
    local joint=("$@") board
    for board in 2190 2280 2300 2320 2400; do
        efficiency 1 85 taxman solve "$board" --format bfile
    done | tee "$scratch/shares"
    echo "median: $(grep -o '[0-9]*% in' "$scratch/shares" | sort -n | sed -n '3s/ in//p')  target: 85%"
}

bench_taxman() {
    local boards
    for boards in 2000:30x 1..1000:100x; do
        local target=${boards#*:}
        boards=${boards%:*}
        # shellcheck disable=SC2016 # the inner shell expands it
        baseline "baseline, $boards" bash -c '"$@" | cut -d" " -f1,2' - \
            "$root/build/bench/baseline_taxman" "${boards%..*}" "${boards#*..}"
        measure 5 "$numgames" -q taxman solve "$boards" --format bfile -t 2
        row "taxman solve $boards -t 2" "$target"
    done
}

bench_taxman_release() {
    local board
    for board in 2260 2280 2360 2420; do against_release "" taxman solve "$board"; done | tee "$scratch/ratios"
    awk '{ sum += log($10) } END { printf "geometric mean: %.1f  target: 3\n", exp(sum / NR) }' "$scratch/ratios"
    against_release 1 taxman solve 1..1000
}

# The published scores are Brian Chess's.
bench_taxman_games() {
    local board
    "$numgames" -q -t 2 taxman solve 2340..2531 --time-limit 10m --format csv >"$scratch/games" || [ $? = 75 ]
    echo "boards with a game: $(grep -c '^2' "$scratch/games"), of which proven: $(grep -c true "$scratch/games")  target: 192"
    for board in 2340:1727572 2400:1814735 2500:1971458; do
        echo "board ${board%:*}: $(grep "^${board%:*}," "$scratch/games" | cut -d, -f2)  target: ${board#*:}"
    done
    for board in 5000:7868316 10000:31424920; do
        measure 1 "$numgames" -q -t 2 taxman strategy local-search "${board%:*}" --time-limit 1m --format bfile
        echo "local-search for a minute, board and score: $answer  published: ${board#*:}"
    done
}

bench_taxman_hard() {
    local board alone joint
    for board in 2190 2300 2260; do
        measure 1 "$numgames" -q -t 1 taxman solve "$board" --format csv
        echo "taxman solve $board -t 1: $seconds s  target: 60 s"
    done
    alone=$(echo "$answer" | tail -1 | cut -d, -f5)
    use_two_ranks
    export OMP_WAIT_POLICY=passive
    echo "nodes on 64 threads: $(calc 2 "$(nodes_of "$numgames" -q -t 64 taxman solve "$board") / $alone")" \
        "times one thread's $alone  target: 1.5"
    joint=(mpirun --oversubscribe --bind-to none -n 8 "$numgames-mpi" -q -t 1)
    echo "nodes on 8 ranks: $(calc 2 "$(nodes_of "${joint[@]}" taxman solve "$board") / $alone") times  target: 1.5"
}

bench_taxman_threads() { search_efficiency "$numgames" -t 2; }
