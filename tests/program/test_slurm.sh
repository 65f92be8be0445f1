# shellcheck shell=bash
# The job line from --dry-run, run under stand-ins for sbatch and srun.

PATH=$FORMATS/../program/slurm:$PATH

submit() {
    numgames "$@" --dry-run >plan
    sh -c "$(sed -n '/^sbatch/,$p' plan)"
}

test_a_job_writes_the_file_that_was_named() {
    local name
    for name in résultat.txt "bob's.txt" $'a "b"\n$c `d`\\.txt'; do
        submit fs count 1000 -o "$name"
        same "$(cat "$name")" 366
        submit fs count 100 -o "$name" --checkpoint "$name.run"
        same "$(cat "$name")" 36
    done
    numgames sub count --dry-run -- '-n+2*n^2' 100 | tail -1 >line
    agree sh line -- numgames sub count '2*n^2-n' 100
    echo 1,4,10 | numgames sub count - 100 --dry-run | grep -q "no standard input"
    numgames sub count <(echo 1,4) 100 --dry-run | grep -q "no standard input or pipe"
}

test_a_job_has_the_memory_that_it_needs() {
    skip_if_sanitized
    local job code
    seq 1 2 9999999 >moves
    for job in "sub count squares 3e9" "sub count cubes 2e10 --checkpoint run" "sub count moves 1000" \
        "fs count 1e11 --memory 1G --checkpoint table -t 64"; do
        code=0
        # shellcheck disable=SC2086 # a job is several words
        submit $job --time-limit 3s >/dev/null 2>stderr || code=$?
        [ "$code" = 0 ] || grep -q "stopped at the time limit" stderr || fail "$job: $(cat stderr)"
    done
    exits 2 "--memory allows it 16 GiB" numgames fs count 1e12 --memory 16G --dry-run
}

test_a_job_keeps_its_threads_and_uses_its_nodes() {
    local job
    submit fs count 1000 -t 3 --header | grep -qF -- "--threads 3"
    for job in "heap count prime-factors 1000" "factor-game solve 9" "taxman bound 99" "sub count 1,4,10 1e15"; do
        # shellcheck disable=SC2086 # a job is several words
        agree submit $job --ranks 4 -- numgames $job
        same "$(cat nodes)" 1
    done
    submit taxman solve 1..3 --certificate proofs --checkpoint-every 1m >/dev/null
    same "$(cat step) $(echo proofs/*.proof)" "1 tasks of $(numgames info --format json | sed -E 's/.*"threads":([0-9]+).*/\1/') CPUs proofs/1.proof proofs/2.proof proofs/3.proof"
}

test_a_job_on_several_nodes_starts_and_resumes() {
    command -v numgames-mpi >/dev/null || exit 77
    same "$(submit fs count 1e6 --ranks 2 -t 3) $(cat step)" "434333 2 tasks of 3 CPUs"
    exits 75 "to go on: srun --ntasks=2 --cpus-per-task=1 --mpi=" \
        srun --ntasks=2 --mpi=pmix numgames-mpi fs count 1e10 -t 1 --checkpoint run --time-limit 0.1s
    exits 75 "Run it again" sh -c "$(sed -n 's/.*to go on: //p' stderr)"
    export OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1
    exits 75 "to go on: mpirun -n 2 " mpirun --quiet --oversubscribe --bind-to none --mca pml ob1 --mca btl self,vader \
        -n 2 numgames-mpi fs count 1e10 -t 1 --checkpoint run --time-limit 0.1s
}

# The second run is held still for most of the time, as on a login node with no core to spare.
test_a_prediction_counts_only_cpu_time() {
    local job=(heap count prime-factors 1e10 -t 1 --dry-run --format csv) quiet pid
    quiet=$(numgames "${job[@]}" | tail -1 | cut -d, -f3)
    numgames "${job[@]}" >plan &
    pid=$!
    while kill -STOP "$pid" 2>/dev/null; do
        sleep 0.1
        kill -CONT "$pid" 2>/dev/null || break
        sleep 0.005
    done
    wait "$pid"
    awk -F, -v quiet="$quiet" 'NR == 2 { exit !($3 < 6 * quiet) }' plan || fail "$quiet s became $(cat plan)"
}
