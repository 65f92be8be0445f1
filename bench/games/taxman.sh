# shellcheck shell=bash disable=SC2034,SC2154 # bench/run shares its variables with this file
# The benchmarks for Taxman.

# A search's size varies from run to run, so its throughput is counted in nodes.
nodes_in_ten_seconds() {
    { "$@" -q taxman solve 2400 --time-limit 10s --format csv 2>/dev/null || true; } | tail -1 | cut -d, -f5
}

# search_efficiency COMMAND... for the command that uses two cores.
search_efficiency() {
    local apart
    apart=$(nodes_in_ten_seconds "$numgames" -t 1 & nodes_in_ten_seconds "$numgames" -t 1 && wait)
    echo "parallel efficiency of taxman solve 2400:" \
        "$(calc 0 "100 * $(nodes_in_ten_seconds "$@") / (${apart//$'\n'/+})")%  target: 85%"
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
    search_efficiency "$numgames" -t 2
}
