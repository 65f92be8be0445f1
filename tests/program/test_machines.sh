# shellcheck shell=bash
# Other page sizes, file systems, limits and batch systems.

test_large_pages_change_nothing() {
    skip_if_sanitized
    local bytes
    for bytes in 16384 65536; do
        export PAGE_BYTES=$bytes
        LD_PRELOAD=$SHIMS/liblarge_pages.so prints 44577420 fs count 1e8
        LD_PRELOAD=$SHIMS/liblarge_pages.so prints "$(numgames sub count squares 1e7)" sub count squares 1e7
    done
}

test_one_writer_is_kept_where_there_are_no_locks() {
    skip_if_sanitized
    export LD_PRELOAD=$SHIMS/libno_locks.so
    numgames -q fs count 1e10 --checkpoint run --checkpoint-every 0.1s 2>log &
    local pid=$!
    wait_until has_passed run 0
    grep -q "has no locks" log
    same "$(saved run "in use")" yes
    exits 1 "remove run/numgames.owner" numgames fs count 1e10 --checkpoint run
    kill -9 "$pid"
    wait "$pid" 2>/dev/null || true
    numgames fs count $(($(saved run "decided below") + 1)) --checkpoint run >/dev/null
    [ ! -e run/numgames.owner ] || fail "the run left its mark"
    echo "$pid another-node" >run/numgames.owner
    exits 1 "another run" numgames fs count 1e10 --checkpoint run
}

planned() { numgames info --format json "${@:2}" | sed -E "s/.*\"$1\":([0-9]+).*/\1/"; }

test_limits_from_openmp_slurm_and_ulimit_are_planned_for() {
    same "$(OMP_THREAD_LIMIT=1 planned threads -t 4)" 1
    same "$(SLURM_MEM_PER_NODE=100 planned memory)" 104857600
    same "$(SLURM_MEM_PER_CPU=50 SLURM_CPUS_ON_NODE=2 planned memory)" 104857600
    skip_if_sanitized
    same "$(ulimit -v 1000000 && OMP_STACKSIZE=400M numgames fs count 1e7 -t 8)" 4411567
    local kibibytes code
    for kibibytes in 40000 50000 60000 70000 80000 100000 200000; do
        code=0
        (ulimit -v "$kibibytes" && numgames sub count squares 2e6 -t 1 --double-check >/dev/null 2>stderr) || code=$?
        [ "$code" -le 2 ] || fail "under ulimit -v $kibibytes: $(cat stderr)"
    done
    same "$code" 0
}

test_signal_that_was_ignored_stays_ignored() {
    local signal pid code=0
    env --default-signal=QUIT --ignore-signal=HUP,INT,USR1 numgames -q fs count 1e10 --checkpoint run --checkpoint-every 0.1s &
    pid=$!
    wait_until has_passed run 0
    for signal in HUP INT USR1; do kill -"$signal" "$pid"; done
    wait_until has_passed run $(($(saved run "decided below") + 50000000))
    kill "$pid"
    wait "$pid" || code=$?
    same "$code" 75
}

# step_for VARIABLE=VALUE... gives the step that numgames.sbatch would start.
step_for() {
    printf '#!/bin/sh\necho "$@"\n' >srun && chmod +x srun
    env PATH="$PWD:$PATH" "$@" bash "$FORMATS/../../drivers/slurm/numgames.sbatch" --checkpoint run | sed 's/ --mpi.* numgames/ numgames/'
}

test_job_script_counts_its_tasks_and_cpus() {
    same "$(step_for SLURM_JOB_NUM_NODES=1 SLURM_JOB_CPUS_PER_NODE=64)" "--ntasks=1 --cpus-per-task=64 numgames --checkpoint run"
    same "$(step_for SLURM_JOB_NUM_NODES=3 "SLURM_JOB_CPUS_PER_NODE=72(x2),36")" "--ntasks=3 --cpus-per-task=36 numgames-mpi --checkpoint run"
    same "$(step_for SLURM_JOB_NUM_NODES=2 SLURM_NTASKS_PER_NODE=4 "SLURM_JOB_CPUS_PER_NODE=64(x2)")" "--ntasks=8 --cpus-per-task=16 numgames-mpi --checkpoint run"
    same "$(step_for SLURM_JOB_NUM_NODES=1 SLURM_NTASKS=2 SLURM_CPUS_PER_TASK=3 SLURM_JOB_CPUS_PER_NODE=64)" "--ntasks=2 --cpus-per-task=3 numgames-mpi --checkpoint run"
}
