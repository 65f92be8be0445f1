# shellcheck shell=bash disable=SC2034,SC2154 # bench/run shares its variables with this file
# The benchmarks for Factor Subtractor.

bench_fs() {
    local numbers=1e9 kernel threads
    baseline "baseline, 1e9" "$root/build/bench/baseline_factor_subtractor" 1e9
    measure 5 "$numgames" -q fs count 1e9 -t 2
    row "fs count 1e9 -t 2" 30x
    for threads in 1 4 8; do
        measure 3 "$numgames" -q fs count 1e9 -t "$threads"
        row "fs count 1e9 -t $threads"
    done
    for kernel in $("$numgames" info | sed -n 's/^kernels: //p'); do
        measure 1 "$numgames" -q fs count 1e9 -t 2 --kernel "$kernel"
        row "fs count 1e9 -t 2 --kernel $kernel"
    done
    efficiency 3 85 fs count 1e9
}

# 1, 2, 4 and so on, up to all the CPUs. LIMIT should be large enough to keep them busy for a while.
bench_fs_threads() {
    local numbers=${LIMIT:-1e10} threads=1 cpus
    cpus=$(nproc)
    export OMP_PROC_BIND=${OMP_PROC_BIND:-spread} OMP_PLACES=${OMP_PLACES:-cores}
    baseline "fs count $numbers -t 1" "$numgames" -q fs count "$numbers" -t 1
    while [ "$threads" -lt "$cpus" ]; do
        threads=$((2 * threads < cpus ? 2 * threads : cpus))
        measure 1 "$numgames" -q fs count "$numbers" -t "$threads"
        row "fs count $numbers -t $threads"
    done
    unset OMP_PROC_BIND OMP_PLACES
}

bench_fs_predicted() {
    predicted_speed_up "cold 22, warm 40" fs count 4e9
    predicted_speed_up "warm 38" fs count 4e9 --checkpoint "$scratch/predicted"
}

bench_fs_release() {
    local kernel
    for kernel in $("$numgames" info | sed -n 's/^kernels: //p'); do
        against_release "$([ "$kernel" = portable ] || echo 1.2)" fs count 1e9 --kernel "$kernel"
    done
}

# Times the rows of one run as they come.
bench_fs_long() {
    local row near far
    local -A reached
    while read -r row; do
        reached[$(grep -oP '"n":\K\d+' <<<"$row")]=$EPOCHREALTIME
        answer=$row
    done < <(command time -f %M -o "$scratch/memory" "$numgames" -q fs density 3e10 --step 5e8 -t 2 --format json)
    echo "digest at 3e10: $(grep -oP '"digest":"\K\w+' <<<"$answer")"
    near=$(calc 2 "${reached[1500000000]} - ${reached[500000000]}")
    far=$(calc 2 "(${reached[30000000000]} - ${reached[27000000000]}) / 3")
    echo "a number on two threads: $near ns near 1e9, $far ns near 3e10, $(calc 2 "$far / $near") times  target: 1.3"
    echo "peak memory to 3e10: $(($(cat "$scratch/memory") * 1024 / 1000000)) MB  target: 2091 MB"
}

bench_fs_stop() {
    local run asked
    keep_cpus_busy
    "$numgames" -q fs count 1e10 -t 2 2>/dev/null &
    run=$!
    sleep 3
    asked=$EPOCHREALTIME
    kill "$run"
    wait "$run" || true
    echo "SIGTERM stops a run on busy CPUs in $(calc 2 "$EPOCHREALTIME - $asked") s  target: 3 s"
    kill "${loops[@]}"
}

bench_fs_tcp() {
    need_packages libopenmpi-dev openmpi-bin iproute2
    build build numgames-mpi
    local joint=("$root/bench/two-hosts" "$numgames-mpi" -t 1)
    efficiency 1 75 fs count 1e10 --format json
    echo "$answer"
}

bench_fs_checkpoint() {
    local numbers=1e10 count=("$numgames" -q fs count 1e10 -t 2)
    baseline "fs count 1e10 -t 2" "${count[@]}"
    measure 1 "${count[@]}" --checkpoint "$scratch/saved"
    row "  with --checkpoint" 0.91x
    measure 1 "${count[@]}" --checkpoint "$scratch/saved"
    row "  again" "1 s"
    echo "  the checkpoint has $(du -sb "$scratch/saved" | cut -f1) bytes  target: 1312500000"
    measure 1 "${count[@]}" --checkpoint "$scratch/small" --memory 200M
    row "  with --checkpoint --memory 200M" 0.5x
}
