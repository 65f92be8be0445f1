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

keeps_one_writer() {
    skip_if_sanitized
    export LD_PRELOAD=$SHIMS/libnetwork_disk.so
    numgames -q fs count 1e10 --checkpoint run --checkpoint-every 0.1s &
    local pid=$! more=(fs count 1e10 --checkpoint run --time-limit 0.2s)
    wait_until has_passed run 0
    same "$(NODE=node-2 saved run "in use")" yes
    exits 1 "another run is writing to run, on node-1" numgames "${more[@]}"
    NODE=node-2 exits 1 "remove run/numgames.owner" numgames "${more[@]}"
    NODE=node-2 prints 366 fs count 1000 --checkpoint run
    touch -d "1 hour ago" run/numgames.owner
    touch -d "1 minute ago" a-minute-ago
    wait_until test run/numgames.owner -nt a-minute-ago
    kill -9 "$pid"
    wait "$pid" 2>/dev/null || true
    cp -r run copy
    exits 75 "saved in copy" numgames fs count 1e10 --checkpoint copy --time-limit 0.2s
    [ ! -e copy/numgames.owner ] || fail "the run left its mark"
    NODE=node-2 exits 1 "another run" numgames "${more[@]}"
    touch -d "6 minutes ago" run/numgames.owner
    NODE=node-2 exits 75 "saved in run" numgames "${more[@]}"
}

test_one_writer_is_kept_where_there_are_no_locks() { keeps_one_writer; }
test_one_writer_is_kept_where_each_node_has_its_own_locks() { LOCKS=local keeps_one_writer; }

test_a_write_error_that_comes_late_is_a_failure() {
    skip_if_sanitized
    exits 1 "standard output: Disk quota" env LD_PRELOAD="$SHIMS/libnetwork_disk.so" LATE_ERROR=1 numgames fs count 100
    echo old >out
    exits 1 "out: Disk quota" env LD_PRELOAD="$SHIMS/libnetwork_disk.so" LATE_ERROR=1 numgames fs count 100 -o out
    same "$(cat out)" old
}

test_a_kill_leaves_no_draft_on_a_network_disk() {
    skip_if_sanitized
    export LD_PRELOAD=$SHIMS/libnetwork_disk.so
    mkdir disk
    numgames -q fs count 1e10 --checkpoint run --checkpoint-every 0.1s -o disk/out &
    wait_until has_passed run 0
    kill -9 $!
    wait $! 2>/dev/null || true
    same "$(find disk)" disk
    echo "from a run that was killed at its very end" >disk/.out.numgames.part
    numgames fs list 1e5 -o disk/out
    same "$(ls -A disk)" out
    agree cat disk/out -- numgames fs list 1e5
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

spin_count() {
    env -u OMP_WAIT_POLICY -u GOMP_SPINCOUNT OMP_DISPLAY_ENV=verbose "$@" numgames --version 2>&1 |
        sed -n "s/.*GOMP_SPINCOUNT = '\(.*\)'/\1/p"
}

test_threads_spin_briefly_unless_the_user_says_otherwise() {
    [ -n "$(spin_count)" ] || exit 77 # only libgomp tells
    same "$(spin_count)" 3000
    same "$(spin_count GOMP_SPINCOUNT=7)" 7
    same "$(spin_count OMP_WAIT_POLICY=passive)" 0
    same "$(spin_count KMP_BLOCKTIME=200)" 3000 # which libgomp does not read
    # A restart after libgomp has bound the first thread would leave one CPU.
    unset OMP_WAIT_POLICY OMP_NUM_THREADS
    same "$(OMP_PROC_BIND=true planned threads)" "$(OMP_WAIT_POLICY=passive planned threads)"
}

test_a_cgroups_limits_are_planned_for() {
    skip_if_sanitized
    [ "$(nproc)" -gt 1 ] || exit 77
    unset OMP_NUM_THREADS
    export LD_PRELOAD=$SHIMS/libcgroups.so
    mkdir -p proc/self sys/fs/cgroup/{job/step,cpu\,cpuacct/job,memory/job}
    echo 0::/job/step >proc/self/cgroup
    echo max 100000 >sys/fs/cgroup/job/step/cpu.max
    same "$(planned threads)" "$(nproc)"
    echo 150000 100000 >sys/fs/cgroup/job/cpu.max
    same "$(planned threads)" 2
    echo 50000 100000 >sys/fs/cgroup/job/cpu.max
    echo 104857600 >sys/fs/cgroup/job/memory.max
    same "$(planned threads) $(planned memory)" "1 104857600"
    echo 3:cpu,cpuacct:/job >proc/self/cgroup
    echo 100000 >sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_period_us
    echo -1 >sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us
    same "$(planned threads)" "$(nproc)"
    echo 100000 >sys/fs/cgroup/cpu,cpuacct/job/cpu.cfs_quota_us
    printf '%s\n' 4:memory:/job 1:name=systemd:/job >>proc/self/cgroup
    echo 209715200 >sys/fs/cgroup/memory/job/memory.limit_in_bytes
    echo total_rss 52428800 >sys/fs/cgroup/memory/job/memory.stat
    same "$(planned threads) $(planned memory)" "1 157286400"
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
